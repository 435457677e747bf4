package io.github.fastfields.it.sweep;

import io.github.fastfields.transformers.model.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.SerialVersionUIDAdder;

/** Judges of class files that share no logic with fastfields. */
final class Judges {
  /** Says what is wrong with a class, or null if it verifies. */
  interface Verifier {
    String objectionTo(String internalName);
  }

  private Judges() {}

  /** HotSpot's own verifier. Asking for members links a class without initialising it. */
  static Verifier hotSpot(ClassLoader loader) {
    return name -> {
      try {
        Class<?> type = Class.forName(name.replace('/', '.'), false, loader);
        return type.getFields() == null ? "not linked" : null;
      } catch (ClassNotFoundException | LinkageError | SecurityException rejected) {
        return rejected.toString();
      }
    };
  }

  /** What the rewrite of a class that verified has broken. */
  static List<String> faultsIn(Result result, String name, byte[] original, Verifier after) {
    List<String> faults = new ArrayList<>();
    for (String written : result.classes().keySet()) {
      String objection = after.objectionTo(written);
      if (objection != null) {
        faults.add(written + " no longer verifies: " + objection);
      }
    }
    if (defaultSerialVersionUid(original) != defaultSerialVersionUid(result.classes().get(name))) {
      faults.add(name + " has another default serialVersionUID");
    }
    return faults;
  }

  /** From the bytes, for any class: the JDK would initialise it, and ask only serializable ones. */
  static long defaultSerialVersionUid(byte[] bytes) {
    class Computer extends SerialVersionUIDAdder {
      Computer() {
        super(Opcodes.ASM9, null);
      }

      @Override
      public void visit(
          int version, int access, String name, String signature, String parent, String[] faces) {
        super.visit(version, access & ~Opcodes.ACC_ENUM, name, signature, parent, faces);
      }

      @Override
      public FieldVisitor visitField(
          int access, String name, String descriptor, String signature, Object value) {
        return name.equals("serialVersionUID")
            ? null
            : super.visitField(access, name, descriptor, signature, value);
      }

      long compute() {
        try {
          return computeSVUID();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    Computer computer = new Computer();
    new ClassReader(bytes).accept(computer, ClassReader.SKIP_CODE);
    return computer.compute();
  }
}
