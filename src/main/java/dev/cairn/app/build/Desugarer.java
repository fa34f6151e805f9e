package dev.cairn.app.build;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The step of the build that replaces lambdas, and records' {@code equals} and {@code hashCode},
 * with plain classes and methods. The JVM otherwise links each on its first use, with method
 * handles, and that is a seventh of a start.
 */
public final class Desugarer {
  private Desugarer() {}

  /** The one argument is a jar, which is changed in place. */
  public static void main(String[] args) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]))) {
      desugar(jar.getPath("/"));
    }
  }

  /** Changes the classes below the root of a class path. */
  static void desugar(Path root) throws IOException {
    List<Path> files;
    try (Stream<Path> entries = Files.walk(root)) {
      files =
          entries
              .filter(
                  file ->
                      file.toString().endsWith(".class")
                          && !file.startsWith(root.resolve("META-INF")))
              .toList();
    }
    for (Path file : files) {
      ClassNode host = new ClassNode();
      new ClassReader(Files.readAllBytes(file)).accept(host, 0);
      for (ClassNode changed : desugar(host)) {
        // No instruction that is replaced changes what is on the stack after it, so the frames stay
        // right.
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        changed.accept(writer);
        Files.write(root.resolve(changed.name + ".class"), writer.toByteArray());
      }
    }
  }

  /** The class itself and the new ones; none if it has nothing to replace. */
  private static List<ClassNode> desugar(ClassNode host) {
    List<ClassNode> classes = new ArrayList<>(List.of(host));
    boolean changed = false;
    for (MethodNode method : List.copyOf(host.methods)) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof InvokeDynamicInsnNode site && LambdaClass.fits(site)) {
          LambdaClass lambda = new LambdaClass(host, site, classes.size());
          classes.add(lambda.generate());
          method.instructions.set(site, lambda.creation());
          changed = true;
        } else if (instruction instanceof InvokeDynamicInsnNode site && RecordMethods.fits(site)) {
          RecordMethods.rewrite(host, method, site);
          changed = true;
          break;
        }
      }
    }
    return changed ? classes : List.of();
  }
}
