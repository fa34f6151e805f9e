package dev.cairn.app.build;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes out a record's implicit {@code equals} and {@code hashCode}, with the results that the
 * JVM's own have.
 */
final class RecordMethods {
  private static final Type OBJECT = Type.getType(Object.class);

  private RecordMethods() {}

  static boolean fits(InvokeDynamicInsnNode site) {
    return site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
        && !site.name.equals("toString");
  }

  /** The call site is all that such a method does. */
  static void rewrite(ClassNode record, MethodNode method, InvokeDynamicInsnNode site) {
    List<Handle> fields = Stream.of(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
    method.instructions.clear();
    method.localVariables.clear();
    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    if (site.name.equals("equals")) {
      writeEquals(code, Type.getObjectType(record.name), fields);
    } else {
      writeHashCode(code, Type.getObjectType(record.name), fields);
    }
  }

  private static void writeEquals(GeneratorAdapter code, Type record, List<Handle> fields) {
    Label differs = code.newLabel();
    code.loadArg(0);
    code.instanceOf(record);
    code.ifZCmp(GeneratorAdapter.EQ, differs);
    for (Handle field : fields) {
      Type type = Type.getType(field.getDesc());
      code.loadThis();
      code.getField(record, field.getName(), type);
      code.loadArg(0);
      code.checkCast(record);
      code.getField(record, field.getName(), type);
      Type operand = operand(type);
      if (operand.equals(OBJECT)) {
        code.invokeStatic(helper(operand), Method.getMethod("boolean equals(Object, Object)"));
        code.ifZCmp(GeneratorAdapter.EQ, differs);
      } else {
        code.invokeStatic(
            helper(operand), new Method("compare", Type.INT_TYPE, new Type[] {operand, operand}));
        code.ifZCmp(GeneratorAdapter.NE, differs);
      }
    }
    code.push(true);
    code.returnValue();
    code.mark(differs);
    code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    code.push(false);
    code.returnValue();
  }

  private static void writeHashCode(GeneratorAdapter code, Type record, List<Handle> fields) {
    code.push(0);
    for (Handle field : fields) {
      Type type = Type.getType(field.getDesc());
      code.push(31);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      code.loadThis();
      code.getField(record, field.getName(), type);
      code.invokeStatic(
          helper(operand(type)), new Method("hashCode", Type.INT_TYPE, new Type[] {operand(type)}));
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
    code.returnValue();
  }

  /** The type as which a field is compared and hashed. */
  private static Type operand(Type field) {
    return switch (field.getSort()) {
      case Type.OBJECT, Type.ARRAY -> OBJECT;
      case Type.BYTE, Type.SHORT, Type.CHAR -> Type.INT_TYPE;
      default -> field;
    };
  }

  /** The class whose static methods do that. */
  private static Type helper(Type operand) {
    return Type.getType(
        switch (operand.getSort()) {
          case Type.BOOLEAN -> Boolean.class;
          case Type.INT -> Integer.class;
          case Type.LONG -> Long.class;
          case Type.FLOAT -> Float.class;
          case Type.DOUBLE -> Double.class;
          default -> Objects.class;
        });
  }
}
