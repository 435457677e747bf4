package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Decides on each class test of one class. A test that is plainly meant to be exact is no site. */
final class ClassTestSites {
  private static final String OPERATION = "getClass";

  /** How many instructions into the slow path its instance test, or its helper, is looked for. */
  private static final int LOOK_AHEAD = 12;

  /** Each test costs an analysis of its whole method. */
  private static final int INSTRUCTION_LIMIT = 4000;

  /** The agent reads no other class. Rewriting a test against another final one does no harm. */
  private static final Set<String> FINAL_IN_JDK =
      Set.of(
          "java/lang/String",
          "java/lang/Class",
          "java/lang/Boolean",
          "java/lang/Character",
          "java/lang/Byte",
          "java/lang/Short",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Float",
          "java/lang/Double");

  private static final Reason SLOW_PATH_MATTERS =
      new Reason(
          "slow-path-may-matter",
          "The path that a subclass takes may have an effect, be overridden or read a field that is"
              + " not known to be final.",
          "Nothing is needed. If that path only checks the type, make it private, and its fields"
              + " final and of the same class.");

  private final ClassEdit edit;
  private final ClassTestRewriter edits;

  ClassTestSites(ClassEdit edit) {
    this.edit = edit;
    this.edits = new ClassTestRewriter(edit);
  }

  void rewrite() {
    for (MethodNode method : edit.methods()) {
      if (method.instructions.size() > INSTRUCTION_LIMIT) {
        continue;
      }
      boolean changed = false;
      // Each test is proved on the code as the earlier ones have left it.
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        ClassTest test = ClassTest.at(method, instruction);
        if (test != null && rewrite(method, test)) {
          edit.changed(method);
          changed = true;
        }
      }
      if (changed) {
        new ThrowPeeling(edit, method).peelIfThatInlines();
      }
    }
  }

  private boolean rewrite(MethodNode method, ClassTest test) {
    String literal = test.literal();
    // Against a final class the JIT makes one comparison of either test.
    if (!isPreCheck(test) || (literal != null && isFinal(literal))) {
      return false;
    }
    if (rewritePreCheck(method, test)) {
      return true;
    }
    if (!method.name.equals("equals")) {
      Decision kept = Decision.kept(OPERATION, test.field(), before(test), SLOW_PATH_MATTERS);
      edit.report(method, test.getClassCall(), kept);
    }
    return false;
  }

  private boolean rewritePreCheck(MethodNode method, ClassTest test) {
    ClassTestProof proof = new ClassTestProof(edit, method, test);
    if (!proof.expectsAClass()) {
      return false;
    }
    boolean drops =
        fallsIntoInstanceTest(test) && proof.proves(ClassTestProof.Claim.EXACT_MAY_ENTER);
    if (!drops && !proof.proves(ClassTestProof.Claim.SUBCLASS_MAY_SKIP)) {
      return false;
    }
    boolean notNull = proof.proves(ClassTestProof.Claim.NOT_NULL);
    reportDirect(method, test);
    if (drops) {
      // An object of the very class now takes a path that may have named Class for the first time.
      edit.preload("java/lang/Class");
      ClassTestRewriter.drop(method, test, notNull);
    } else {
      edits.replace(method, test, notNull);
    }
    return true;
  }

  private boolean isFinal(String name) {
    ClassNode type = edit.classes().find(name);
    return type == null ? FINAL_IN_JDK.contains(name) : Code.has(type.access, ACC_FINAL);
  }

  /** Whether the instance test comes next anyway, so that the comparison can simply go. */
  private static boolean fallsIntoInstanceTest(ClassTest test) {
    ClassComparison comparison = test.comparison();
    JumpInsnNode branch = comparison.branch();
    if (branch == null
        || !comparison.jumpsWhenEqual()
        || Frames.between(comparison.last(), branch)) {
      return false;
    }
    AbstractInsnNode at = comparison.whenDifferent();
    while (Set.of(ALOAD, GETFIELD, GETSTATIC, LDC).contains(at.getOpcode())) {
      at = Code.next(at);
    }
    return testsInstance(at, test);
  }

  /** Whether the path for other classes looks like an instance test, inline or in a helper. */
  private boolean isPreCheck(ClassTest test) {
    AbstractInsnNode at = Code.destination(test.comparison().whenDifferent());
    for (int ahead = 0; ahead < LOOK_AHEAD && at.getOpcode() >= 0; ahead++) {
      if (leadsToInstanceTest(at, test, 2)) {
        return true;
      }
      int opcode = at.getOpcode();
      if (opcode == ATHROW || (opcode >= IRETURN && opcode <= RETURN)) {
        return false;
      }
      at = Code.destination(Code.next(at));
    }
    return false;
  }

  private boolean leadsToInstanceTest(AbstractInsnNode at, ClassTest test, int depth) {
    if (depth > 0 && at instanceof MethodInsnNode call && call.owner.equals(edit.node().name)) {
      MethodNode helper = Classes.method(edit.node(), call.name, call.desc);
      for (AbstractInsnNode inner : helper == null ? new InsnList() : helper.instructions) {
        if (leadsToInstanceTest(inner, test, depth - 1)) {
          return true;
        }
      }
    }
    return testsInstance(at, test);
  }

  private static boolean testsInstance(AbstractInsnNode at, ClassTest test) {
    boolean namesType = at.getOpcode() == INSTANCEOF || at.getOpcode() == CHECKCAST;
    return (namesType && ((TypeInsnNode) at).desc.equals(test.literal()))
        || (Code.calls(at, "java/lang/Class", "isAssignableFrom")
            && Code.isGetClass(Code.previous(at)))
        || Code.calls(at, "java/lang/Class", "isInstance")
        || Code.calls(at, "java/lang/Class", "cast");
  }

  private void reportDirect(MethodNode method, ClassTest test) {
    String literal = test.literal();
    String after =
        literal == null
            ? test.expectedText() + ".isInstance(o)"
            : "o instanceof " + Code.simpleName(literal);
    edit.report(
        method, test.getClassCall(), Decision.direct(OPERATION, test.field(), before(test), after));
  }

  private static String before(ClassTest test) {
    return "o.getClass() == " + test.expectedText();
  }
}
