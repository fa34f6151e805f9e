package dev.cairn.app.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.model.base.Folders;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

class DesugarerTest {
  /** Each form that javac gives a call site. */
  public static final class Sample implements Supplier<List<Object>> {
    record Row(boolean flag, char letter, long number, float share, double weight, String name) {}

    record Empty() {}

    interface Greeter {
      default Supplier<String> greeting() {
        return () -> word() + "!";
      }

      private String word() {
        return "hello";
      }
    }

    private final List<Object> seen = new ArrayList<>();

    private long doubled(long value) {
      return 2 * value;
    }

    private static Runnable nothing() {
      return () -> {};
    }

    @Override
    public List<Object> get() {
      long wide = 1L << 40;
      double half = 0.5;
      IntToDoubleFunction captures = value -> wide + half * value;
      Function<Integer, Object> unboxesWidensAndBoxes = this::doubled;
      ToLongFunction<Character> widensALetter = this::doubled;
      ToIntFunction<List<Integer>> unboxesAResult = Collections::max;
      Function<String, StringBuilder> constructs = StringBuilder::new;
      IntFunction<int[]> makesAnArray = int[]::new;
      Consumer<Object> dropsAResult = seen::add;
      LongConsumer dropsAWideResult = this::doubled;
      dropsAWideResult.accept(1);
      dropsAResult.accept(new Greeter() {}.greeting().get());
      Collections.addAll(
          seen,
          captures.applyAsDouble(3),
          unboxesWidensAndBoxes.apply(4),
          widensALetter.applyAsLong('a'),
          unboxesAResult.applyAsInt(List.of(2, 5)),
          constructs.apply("made").toString(),
          makesAnArray.apply(2).length,
          nothing().equals(nothing()));

      Row row = new Row(true, 'x', wide, Float.NaN, 0.0, "name");
      for (Object other :
          new Object[] {
            new Row(true, 'x', wide, Float.NaN, 0.0, "name"),
            new Row(false, 'x', wide, Float.NaN, 0.0, "name"),
            new Row(true, 'y', wide, Float.NaN, 0.0, "name"),
            new Row(true, 'x', 0, Float.NaN, 0.0, "name"),
            new Row(true, 'x', wide, 1, 0.0, "name"),
            new Row(true, 'x', wide, Float.NaN, -0.0, "name"),
            new Row(true, 'x', wide, Float.NaN, 0.0, null),
            new Empty(),
            null
          }) {
        Collections.addAll(seen, row.equals(other), Objects.hashCode(other), String.valueOf(other));
      }
      return seen;
    }
  }

  @Test
  void plainClassesBehaveAsTheJvmsOwn(@TempDir Path root) throws Exception {
    Path compiled =
        Path.of(DesugarerTest.class.getResource("DesugarerTest.class").toURI()).getParent();
    Path folder = Files.createDirectories(root.resolve("dev/cairn/app/build"));
    for (Path file : Folders.list(compiled)) {
      Files.copy(file, folder.resolve(file.getFileName()));
    }

    Desugarer.desugar(root);

    try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null)) {
      Supplier<?> desugared =
          (Supplier<?>) loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
      assertThat(desugared.get()).isEqualTo(new Sample().get());
    }
    assertThat(linkedAtRunTime(compiled)).contains("apply", "equals", "hashCode");
    assertThat(linkedAtRunTime(folder)).containsOnly("toString");
  }

  private static List<String> linkedAtRunTime(Path folder) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path file : Folders.list(folder)) {
      ClassNode type = new ClassNode();
      new ClassReader(Files.readAllBytes(file)).accept(type, 0);
      type.methods.forEach(
          method ->
              method.instructions.forEach(
                  instruction -> {
                    if (instruction instanceof InvokeDynamicInsnNode site) {
                      names.add(site.name);
                    }
                  }));
    }
    return names;
  }
}
