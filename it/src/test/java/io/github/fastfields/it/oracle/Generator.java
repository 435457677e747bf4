package io.github.fastfields.it.oracle;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.V17;

import io.github.fastfields.it.oracle.Hierarchy.Slot;
import io.github.fastfields.it.oracle.Site.OnArray;
import io.github.fastfields.it.oracle.Site.OnField;
import io.github.fastfields.it.subject.BytesLoader;
import io.github.fastfields.it.subject.TheUnsafe;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import sun.misc.Unsafe;

/** Writes a scenario's classes, in the shapes that javac gives to libraries' code. */
final class Generator {
  /** Has a wrapper for each call, whose offset is a parameter. */
  static final String WRAPPERS = "generated.Wrappers";

  private static final Type HOLDER = Type.getType(TheUnsafe.class);
  private static final Type UNSAFE = Type.getType(Unsafe.class);
  private static final Method CONSTRUCTOR = Method.getMethod("void <init>()");
  private static final int PUBLIC_STATIC = ACC_PUBLIC | ACC_STATIC;

  private final Scenario scenario;
  private final Map<String, byte[]> classes = new LinkedHashMap<>();
  private final Set<String> methodNames = new HashSet<>();

  private Generator(Scenario scenario) {
    this.scenario = scenario;
  }

  /** The class files by internal name. */
  static Map<String, byte[]> classesOf(Scenario scenario) {
    Generator generator = new Generator(scenario);
    generator.writeWrappers();
    for (int index = 0; index < scenario.hierarchy().shapes().size(); index++) {
      generator.writeShape(index, false);
      generator.writeShape(index, true);
    }
    generator.classes.put(
        HOLDER.getInternalName(), BytesLoader.onClassPath(HOLDER.getInternalName()));
    return generator.classes;
  }

  private void writeWrappers() {
    Type self = typeOf(WRAPPERS);
    ClassWriter writer = start(V17, self, Type.getType(Object.class));
    for (Call call : Call.ALL) {
      writeWrapper(writer, call, call.id(), call.parameters());
    }
    for (Step step : scenario.steps()) {
      if (step.site() instanceof OnArray site && isNew(step)) {
        List<Class<?>> parameters = new ArrayList<>(step.call().parameters());
        parameters.set(0, site.element().type.arrayType());
        writeWrapper(writer, step.call(), site.methodName(step.call()), parameters);
      }
    }
    classes.put(self.getInternalName(), writer.toByteArray());
  }

  private static void writeWrapper(
      ClassWriter writer, Call call, String name, List<Class<?>> parameters) {
    GeneratorAdapter code = method(writer, PUBLIC_STATIC, name, call.descriptorOf(parameters));
    pushUnsafe(code);
    code.loadArgs();
    finish(code, call);
  }

  private boolean isNew(Step step) {
    return methodNames.add(step.site().methodName(step.call()));
  }

  private void writeShape(int index, boolean twin) {
    Hierarchy hierarchy = scenario.hierarchy();
    Type self = typeOf(Hierarchy.className(index, twin));
    int parent = hierarchy.parentOf(index);
    Type superclass = typeOf(parent < 0 ? "java.lang.Object" : Hierarchy.className(parent, twin));
    ClassWriter writer = start(hierarchy.shapes().get(index).version(), self, superclass);
    for (Slot slot : hierarchy.slotsOf(index)) {
      String descriptor = Type.getDescriptor(slot.kind().type);
      writer.visitField(slot.modifiers(), slot.name(), descriptor, null, null);
    }
    if (!twin) {
      writeOffsets(writer, self, hierarchy.slotsOf(index));
      for (Step step : scenario.steps()) {
        if (step.site() instanceof OnField site && site.host() == index && isNew(step)) {
          writeOwnSite(writer, step.call(), site);
        }
      }
    }
    classes.put(self.getInternalName(), writer.toByteArray());
  }

  private static void writeOffsets(ClassWriter writer, Type self, List<Slot> slots) {
    GeneratorAdapter code = method(writer, ACC_STATIC, "<clinit>", "()V");
    for (Slot slot : slots) {
      if (!slot.isStatic()) {
        writer.visitField(PUBLIC_STATIC | ACC_FINAL, offsetName(slot), "J", null, null);
        pushUnsafe(code);
        code.push(self);
        code.push(slot.name());
        Type field = Type.getType(Field.class);
        Type[] name = {Type.getType(String.class)};
        code.invokeVirtual(Type.getType(Class.class), new Method("getDeclaredField", field, name));
        code.invokeVirtual(UNSAFE, methodOf(Call.named("objectFieldOffset", 1)));
        code.putStatic(self, offsetName(slot), Type.LONG_TYPE);
      }
    }
    code.returnValue();
    code.endMethod();
  }

  private static void writeOwnSite(ClassWriter writer, Call call, OnField site) {
    List<Class<?>> parameters = new ArrayList<>(call.parameters());
    parameters.subList(site.onThis() ? 0 : 1, 2).clear();
    int access = site.onThis() ? ACC_PUBLIC : PUBLIC_STATIC;
    String descriptor = call.descriptorOf(parameters);
    if (site.base() >= 0) {
      String base = typeOf(Hierarchy.className(site.base(), false)).getDescriptor();
      descriptor = "(" + base + descriptor.substring(descriptor.indexOf(';') + 1);
    }
    GeneratorAdapter code = method(writer, access, site.methodName(call), descriptor);
    pushUnsafe(code);
    if (site.onThis()) {
      code.loadThis();
    } else {
      code.loadArg(0);
    }
    Type holder = typeOf(Hierarchy.className(site.slot().owner(), false));
    code.getStatic(holder, offsetName(site.slot()), Type.LONG_TYPE);
    for (int value = parameters.size() - call.operands(); value < parameters.size(); value++) {
      code.loadArg(value);
    }
    finish(code, call);
  }

  private static ClassWriter start(int version, Type self, Type superclass) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(
        version, ACC_PUBLIC, self.getInternalName(), null, superclass.getInternalName(), null);
    GeneratorAdapter code = new GeneratorAdapter(ACC_PUBLIC, CONSTRUCTOR, null, null, writer);
    code.loadThis();
    code.invokeConstructor(superclass, CONSTRUCTOR);
    code.returnValue();
    code.endMethod();
    return writer;
  }

  private static GeneratorAdapter method(
      ClassWriter writer, int access, String name, String descriptor) {
    return new GeneratorAdapter(access, new Method(name, descriptor), null, null, writer);
  }

  private static void pushUnsafe(GeneratorAdapter code) {
    code.getStatic(HOLDER, "UNSAFE", UNSAFE);
  }

  private static void finish(GeneratorAdapter code, Call call) {
    code.invokeVirtual(UNSAFE, methodOf(call));
    code.returnValue();
    code.endMethod();
  }

  private static Method methodOf(Call call) {
    return new Method(call.name(), call.descriptor());
  }

  private static String offsetName(Slot slot) {
    return slot.name() + "Offset";
  }

  private static Type typeOf(String className) {
    return Type.getObjectType(className.replace('.', '/'));
  }
}
