package dev.cairn;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnitAccess;
import java.net.URL;
import java.nio.channels.SocketChannel;
import java.util.regex.Pattern;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.URIish;
import org.openqa.selenium.remote.http.HttpClient;

/** Tells whether a class can open a connection, by itself or through a library. */
final class NetworkUse {
  /** Packages that connect to nothing, apart from what {@link #CONNECTING} lists. */
  private static final Pattern KNOWN =
      oneOf(
          "dev.cairn java.io java.lang java.math java.net java.nio java.security java.sql java.text java.time java.util "
              + "javax.crypto javax.net.ssl jakarta.servlet ai.onnxruntime com.fasterxml.jackson com.github.difflib "
              + "com.nimbusds io.javalin io.micrometer j2html org.apache.commons org.apache.lucene org.commonmark "
              + "org.eclipse.jetty.server org.eclipse.jgit org.jspecify org.objectweb.asm org.snakeyaml org.sqlite org.tartarus org.tomlj picocli");

  /** Packages, classes and methods that connect or look up a name. A star stands for any text. */
  private static final Pattern CONNECTING =
      oneOf(
          "dev.cairn.model.base.JsonHttpClient.post* java.net.http java.net.*Socket java.net.*URLConnection java.net.Inet*Address "
              + "java.net.URL.open* java.net.URL.getContent java.nio.channels.*SocketChannel java.nio.channels.DatagramChannel "
              + "java.sql.DriverManager javax.net.ssl.*Socket* javax.net.ssl.HttpsURLConnection "
              + "org.eclipse.jgit.api org.eclipse.jgit.transport.*Transport* org.eclipse.jgit.transport.*Connection* org.eclipse.jgit.transport.Ssh* org.eclipse.jgit.transport.http "
              + "com.nimbusds.*Retriever com.nimbusds.*.HTTPRequest.send com.nimbusds.*.resolve");

  private NetworkUse() {}

  static boolean isIn(JavaClass type) {
    return type.getCodeUnitAccessesFromSelf().stream().anyMatch(NetworkUse::connects);
  }

  private static boolean connects(JavaCodeUnitAccess<?> call) {
    JavaClass owner = call.getTargetOwner().getBaseComponentType();
    String target = owner.getName() + "." + call.getName();
    // A library that is handed a URL, and not a URI, is about to open it.
    return call.getTarget().getRawParameterTypes().stream()
            .anyMatch(type -> type.isEquivalentTo(URL.class))
        || CONNECTING.matcher(target).lookingAt()
        || !(owner.isPrimitive() || KNOWN.matcher(target).lookingAt());
  }

  private static Pattern oneOf(String names) {
    return Pattern.compile(
        "(" + names.replace(".", "\\.").replace("*", ".*").replace(' ', '|') + ")(\\.|$)");
  }

  /** One for each way to break the rule. They are only read, and never run. */
  interface Offenders {
    interface OpensAUrl {
      default Object run(URL url) throws Exception {
        return url.openStream();
      }
    }

    interface OpensAChannel {
      default Object run() throws Exception {
        return SocketChannel.open();
      }
    }

    interface UsesJGitsTransport {
      default Object run(URIish remote) throws Exception {
        return Transport.open(remote);
      }
    }

    interface ClonesWithJGit {
      default Object run() {
        return Git.cloneRepository();
      }
    }

    interface UsesNimbusRetriever {
      default Object run() {
        return new DefaultResourceRetriever();
      }
    }

    interface LoadsKeys {
      default Object run(URL url) throws Exception {
        return JWKSet.load(url);
      }
    }

    interface LetsNimbusFetchKeys {
      default Object run(URL url) {
        return JWKSourceBuilder.create(url);
      }
    }

    interface DiscoversAProvider {
      default Object run(Issuer issuer) throws Exception {
        return OIDCProviderMetadata.resolve(issuer);
      }
    }

    interface UsesAnotherLibrarysClient {
      default Object run() {
        return HttpClient.Factory.createDefault();
      }
    }
  }
}
