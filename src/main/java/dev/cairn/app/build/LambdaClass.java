package dev.cairn.app.build;

import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The class that stands in for one lambda or method reference. It has a field for each value that
 * is captured.
 */
final class LambdaClass {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Method OBJECT_CONSTRUCTOR = Method.getMethod("void <init>()");

  private final ClassNode host;
  private final ClassNode made = new ClassNode();
  private final Type type;
  private final Type[] captured;
  private final Method factory;

  /** The interface's method, as it is declared. */
  private final Method declared;

  /** The same with its type arguments filled in. */
  private final Type instantiated;

  private final Handle target;

  /** A static method of the host, which may call what is private there. */
  private final Method bridge;

  /** Serializable lambdas have another bootstrap method, and are left alone. */
  static boolean fits(InvokeDynamicInsnNode site) {
    return site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        && site.bsm.getName().equals("metafactory");
  }

  /** The number is one that no other lambda of the host has. */
  LambdaClass(ClassNode host, InvokeDynamicInsnNode site, int number) {
    this.host = host;
    this.type = Type.getObjectType(host.name + "$$Closure" + number);
    this.captured = Type.getArgumentTypes(site.desc);
    this.factory = new Method("create", site.desc);
    this.declared = new Method(site.name, ((Type) site.bsmArgs[0]).getDescriptor());
    this.target = (Handle) site.bsmArgs[1];
    this.instantiated = (Type) site.bsmArgs[2];
    this.bridge =
        new Method(
            "closure$" + number,
            declared.getReturnType(),
            joined(captured, declared.getArgumentTypes()));
  }

  /** What replaces the call site. */
  MethodInsnNode creation() {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC,
        type.getInternalName(),
        factory.getName(),
        factory.getDescriptor(),
        false);
  }

  /** Also adds the bridge to the host. */
  ClassNode generate() {
    made.visit(
        host.version,
        Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
        type.getInternalName(),
        null,
        OBJECT.getInternalName(),
        new String[] {factory.getReturnType().getInternalName()});
    addFieldsAndConstructor();
    addFactory();
    addInterfaceMethod();
    addBridge();
    return made;
  }

  private Method constructor() {
    return new Method("<init>", Type.VOID_TYPE, captured);
  }

  private void addFieldsAndConstructor() {
    GeneratorAdapter code = method(made, Opcodes.ACC_PRIVATE, constructor());
    code.loadThis();
    code.invokeConstructor(OBJECT, OBJECT_CONSTRUCTOR);
    for (int i = 0; i < captured.length; i++) {
      made.visitField(
          Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL,
          "value" + i,
          captured[i].getDescriptor(),
          null,
          null);
      code.loadThis();
      code.loadArg(i);
      code.putField(type, "value" + i, captured[i]);
    }
    code.returnValue();
  }

  /** As in the JVM, a lambda that captures nothing has one instance. */
  private void addFactory() {
    GeneratorAdapter code = method(made, Opcodes.ACC_STATIC, factory);
    if (captured.length > 0) {
      instantiate(code);
    } else {
      made.visitField(
          Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL,
          "INSTANCE",
          type.getDescriptor(),
          null,
          null);
      GeneratorAdapter initializer =
          method(made, Opcodes.ACC_STATIC, Method.getMethod("void <clinit>()"));
      instantiate(initializer);
      initializer.putStatic(type, "INSTANCE", type);
      initializer.returnValue();
      code.getStatic(type, "INSTANCE", type);
    }
    code.returnValue();
  }

  private void instantiate(GeneratorAdapter code) {
    code.newInstance(type);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(type, constructor());
  }

  private void addInterfaceMethod() {
    GeneratorAdapter code = method(made, Opcodes.ACC_PUBLIC, declared);
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(type, "value" + i, captured[i]);
    }
    code.loadArgs();
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        host.name,
        bridge.getName(),
        bridge.getDescriptor(),
        hostIsInterface());
    code.returnValue();
  }

  private void addBridge() {
    GeneratorAdapter code =
        method(
            host,
            Opcodes.ACC_STATIC
                | Opcodes.ACC_SYNTHETIC
                | (hostIsInterface() ? Opcodes.ACC_PUBLIC : 0),
            bridge);
    Type owner = Type.getObjectType(target.getOwner());
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    }
    Type[] wanted = Type.getArgumentTypes(target.getDesc());
    if (!constructs && target.getTag() != Opcodes.H_INVOKESTATIC) {
      wanted = joined(new Type[] {owner}, wanted);
    }
    Type[] given = bridge.getArgumentTypes();
    Type[] actual = joined(captured, instantiated.getArgumentTypes());
    for (int i = 0; i < given.length; i++) {
      code.loadArg(i);
      convert(code, given[i], actual[i]);
      if (isPrimitive(actual[i]) || isPrimitive(wanted[i])) {
        convert(code, actual[i], wanted[i]);
      }
    }
    code.visitMethodInsn(
        opcode(), target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    if (declared.getReturnType().getSort() != Type.VOID) {
      convert(
          code,
          constructs ? owner : Type.getReturnType(target.getDesc()),
          declared.getReturnType());
    }
    code.returnValue();
  }

  private int opcode() {
    return switch (target.getTag()) {
      case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
      case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
      case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
      default -> Opcodes.INVOKESPECIAL;
    };
  }

  /** Casts, widens, boxes or unboxes the value on the stack. */
  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (from.equals(Type.getType(Character.class)) && isPrimitive(to)) {
      code.unbox(Type.CHAR_TYPE);
      code.cast(Type.CHAR_TYPE, to);
    } else if (!from.equals(to)) {
      code.unbox(to);
    }
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private boolean hostIsInterface() {
    return (host.access & Opcodes.ACC_INTERFACE) != 0;
  }

  private static GeneratorAdapter method(ClassNode owner, int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, owner);
  }

  private static Type[] joined(Type[] first, Type[] second) {
    return Stream.concat(Stream.of(first), Stream.of(second)).toArray(Type[]::new);
  }
}
