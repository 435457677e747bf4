package io.github.fastfields.runtime.reflect;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.FLOAD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;

import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.codegen.HiddenClass;
import io.github.fastfields.runtime.codegen.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * Generates a site's code: one method chooses by the field's class, and one for each class by the
 * field's name. It holds no {@code Field}, so copies of one take the same path.
 */
final class ReflectiveCode {
  private static final String SITE = ReflectiveSite.class.getName().replace('.', '/');
  private static final String FIELD = "java/lang/reflect/Field";
  private static final String CLASS = "java/lang/Class";
  private static final String OBJECT = "java/lang/Object";
  private static final String HANDLE = "java/lang/invoke/MethodHandle";
  private static final int BASE = 1;
  private static final int VALUE = 2;

  /** Up to here, comparing in turn beats a search by hash code. */
  private static final int CHAIN_LIMIT = 12;

  private final HiddenClass generated = new HiddenClass(SITE + "$Code", OBJECT);
  private final MethodType type;
  private final String descriptor;
  private final Class<?> companion;
  private final @Nullable ReflectiveSite sampler;

  /** The calls that the code does not make are told to {@code sampler}, if there is one. */
  ReflectiveCode(MethodType type, Class<?> companion, @Nullable ReflectiveSite sampler) {
    this.type = type;
    this.descriptor = type.toMethodDescriptorString();
    this.companion = companion;
    this.sampler = sampler;
  }

  MethodHandle generate(Map<Class<?>, Map<String, HotField>> hot)
      throws ReflectiveOperationException {
    MethodCode code = generated.method(Modifier.STATIC, "access", descriptor);
    Label miss = new Label();
    Label leave = new Label();
    code.local(ALOAD, 0).jump(IFNULL, leave);
    code.local(ALOAD, 0).invoke(INVOKEVIRTUAL, FIELD, "isAccessible", "()Z").jump(IFEQ, leave);
    int count = 0;
    for (Map.Entry<Class<?>, Label> branch :
        branchOn(code, "getDeclaringClass", CLASS, hot.keySet(), miss).entrySet()) {
      String name = "class" + count++;
      writeClass(name, branch.getKey(), Objects.requireNonNull(hot.get(branch.getKey())));
      loadValue(code.mark(branch.getValue()).local(ALOAD, 0).local(ALOAD, BASE));
      code.invoke(INVOKESTATIC, generated.name(), name, descriptor).op(returnOpcode());
    }
    writeMiss(code, miss, leave);
    Lookup defined = generated.define(MethodHandles.lookup());
    return defined.findStatic(defined.lookupClass(), "access", type);
  }

  private void writeClass(String name, Class<?> owner, Map<String, HotField> fields) {
    MethodCode code = generated.method(Modifier.STATIC, name, descriptor);
    Label miss = new Label();
    requireInstance(code, owner, BASE, miss);
    // Reflection is never moved out of a loop, so a loop on a plain field sees it change.
    code.invoke(INVOKESTATIC, "java/lang/invoke/VarHandle", "acquireFence", "()V");
    for (Map.Entry<String, Label> branch :
        branchOn(code, "getName", "java/lang/String", fields.keySet(), miss).entrySet()) {
      code.mark(branch.getValue());
      writeAccess(code, Objects.requireNonNull(fields.get(branch.getKey())), miss);
    }
    writeMiss(code, miss, new Label());
  }

  private void writeAccess(MethodCode code, HotField field, Label miss) {
    // A class file may have two fields of one name.
    compare(code, "getType", CLASS, field.type()).jump(IF_ACMPNE, miss);
    if (writes() && !type.parameterType(VALUE).isPrimitive()) {
      Label fits = new Label();
      if (!field.type().isPrimitive()) {
        code.local(ALOAD, VALUE).jump(IFNULL, fits);
      }
      requireInstance(code, HotField.boxed(field.type()), VALUE, miss);
      code.mark(fits);
    }
    loadValue(generated.push(code, field.handle(), HANDLE).local(ALOAD, BASE));
    String call = field.handle().type().toMethodDescriptorString();
    code.invoke(INVOKEVIRTUAL, HANDLE, "invokeExact", call);
    if (writes()) {
      code.pushInt(1);
    }
    code.op(returnOpcode());
  }

  /** Jumps by the identity of what a getter of the field returns. The JVM interns its name. */
  private <K> Map<K, Label> branchOn(
      MethodCode code, String getter, String result, Collection<K> keys, Label otherwise) {
    Map<K, Label> branches = new LinkedHashMap<>();
    Map<Integer, List<K>> chains = new TreeMap<>();
    SortedMap<Integer, Label> starts = new TreeMap<>();
    for (K key : keys) {
      branches.put(key, new Label());
      int hash = keys.size() > CHAIN_LIMIT ? System.identityHashCode(key) : 0;
      List<K> chain = chains.getOrDefault(hash, new ArrayList<>());
      chain.add(key);
      chains.put(hash, chain);
      starts.put(hash, new Label());
    }
    if (chains.size() > 1) {
      code.local(ALOAD, 0).invoke(INVOKEVIRTUAL, FIELD, getter, "()L" + result + ";");
      code.invoke(INVOKESTATIC, "java/lang/System", "identityHashCode", "(L" + OBJECT + ";)I");
      code.jumpByValue(starts, otherwise);
    }
    for (Map.Entry<Integer, Label> start : starts.entrySet()) {
      code.mark(start.getValue());
      for (K key : Objects.requireNonNull(chains.get(start.getKey()))) {
        compare(code, getter, result, key)
            .jump(IF_ACMPEQ, Objects.requireNonNull(branches.get(key)));
      }
      code.jump(GOTO, otherwise);
    }
    return branches;
  }

  private MethodCode compare(MethodCode code, String getter, String result, Object constant) {
    code.local(ALOAD, 0).invoke(INVOKEVIRTUAL, FIELD, getter, "()L" + result + ";");
    return generated.push(code, constant, result);
  }

  private void requireInstance(MethodCode code, Class<?> wanted, int slot, Label otherwise) {
    generated.push(code, wanted, CLASS).local(ALOAD, slot);
    code.invoke(INVOKEVIRTUAL, CLASS, "isInstance", "(L" + OBJECT + ";)Z").jump(IFEQ, otherwise);
  }

  private void writeMiss(MethodCode code, Label miss, Label leave) {
    code.mark(miss);
    if (sampler != null) {
      generated.push(code, sampler, SITE).local(ALOAD, 0).local(ALOAD, BASE);
      code.invoke(INVOKEVIRTUAL, SITE, "missed", "(L" + FIELD + ";L" + OBJECT + ";)V");
    }
    code.mark(leave);
    if (writes()) {
      code.pushInt(0);
    } else if (type.returnType() == long.class) {
      code.pushConstant(Requests.MISSED_BITS);
    } else {
      generated.push(code, companion, CLASS);
    }
    code.op(returnOpcode());
  }

  private void loadValue(MethodCode code) {
    if (writes()) {
      int opcode =
          switch (type.parameterType(VALUE).descriptorString().charAt(0)) {
            case 'L' -> ALOAD;
            case 'J' -> LLOAD;
            case 'F' -> FLOAD;
            case 'D' -> DLOAD;
            default -> ILOAD;
          };
      code.local(opcode, VALUE);
    }
  }

  private boolean writes() {
    return type.parameterCount() > VALUE;
  }

  private int returnOpcode() {
    return writes() ? IRETURN : type.returnType() == long.class ? LRETURN : ARETURN;
  }
}
