package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SWAP;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.analysis.Jumps;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Pin;
import io.github.fastfields.transformers.spi.Pins;
import io.github.fastfields.transformers.spi.Template;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Rewrites a class test: replaces it with an instance test, or drops it where one follows anyway.
 * Neither adds a branch, so the frames stay as they are.
 */
final class ClassTestRewriter {
  static final String IS_INSTANCE = "isInstance";

  private static final String CLASS = "java/lang/Class";
  private static final String CHECK = "(Ljava/lang/Object;Ljava/lang/Class;)Z";

  private final ClassEdit edit;
  private final Pins pins;
  private @Nullable Template template;

  ClassTestRewriter(ClassEdit edit) {
    this.edit = edit;
    this.pins = new Pins(edit);
  }

  /** Puts an instance test in place of the comparison: {@code instanceof} for a literal. */
  void replace(MethodNode method, ClassTest test, boolean notNull) {
    InsnList code = method.instructions;
    ClassComparison comparison = test.comparison();
    boolean isLiteral = test.literal() != null;
    int temporary = comparison.temporary();
    boolean storesActual = temporary >= 0 && test.expectedIsFirst();
    boolean storesExpected = temporary >= 0 && !test.expectedIsFirst();

    AbstractInsnNode getClass = test.getClassCall();
    if (notNull && !storesActual) {
      code.remove(getClass);
    } else {
      // The call stays, to throw what it threw for null.
      code.insertBefore(getClass, new InsnNode(DUP));
      code.insert(getClass, storesActual ? new VarInsnNode(ASTORE, temporary) : new InsnNode(POP));
    }

    InsnList replacement = new InsnList();
    if (storesExpected) {
      if (!isLiteral) {
        replacement.add(new InsnNode(DUP));
      }
      replacement.add(new VarInsnNode(ASTORE, temporary));
    } else if (isLiteral) {

      code.remove(test.expected());
    }
    if (isLiteral) {
      replacement.add(new TypeInsnNode(INSTANCEOF, test.literal()));
    } else {
      if (test.expectedIsFirst()) {
        replacement.add(new InsnNode(SWAP));
      }
      if (!test.isTypedAsClass()) {
        replacement.add(new TypeInsnNode(CHECKCAST, CLASS));
      }
      String field = mayPin() ? test.instanceField() : null;
      replacement.add(field == null ? callIsInstance(null) : callPinned(field));
    }
    if (comparison.last() instanceof JumpInsnNode jump) {
      replacement.add(new JumpInsnNode(jump.getOpcode() == IF_ACMPEQ ? IFNE : IFEQ, jump.label));
    }
    code.insertBefore(comparison.first(), replacement);
    remove(code, comparison.first(), comparison.last());
    method.maxStack++;
  }

  /** Removes the comparison and its jump, so that every object takes the path that follows. */
  static void drop(MethodNode method, ClassTest test, boolean notNull) {
    InsnList code = method.instructions;
    ClassComparison comparison = test.comparison();
    int temporary = comparison.temporary();
    AbstractInsnNode second =
        temporary < 0 ? new InsnNode(POP) : new VarInsnNode(ASTORE, temporary);
    AbstractInsnNode first = new InsnNode(POP);
    // Keeps two frames, or the ends of a try block, from falling on one offset.
    AbstractInsnNode spacer = new InsnNode(NOP);
    code.insertBefore(comparison.first(), second);
    code.insertBefore(comparison.first(), first);
    code.insertBefore(comparison.first(), spacer);
    remove(code, comparison.first(), Objects.requireNonNull(comparison.branch()));
    AbstractInsnNode harmlessCall = notNull ? test.getClassCall() : null;
    if (temporary < 0) {
      removeUnused(method, second, harmlessCall);
    }
    removeUnused(method, first, harmlessCall);
    // What is left of "o == null ||" now jumps to where it would go anyway.
    if (Code.previous(spacer) instanceof JumpInsnNode jump
        && jump.getOpcode() == IFNULL
        && Code.same(Code.at(jump.label), Code.next(spacer))
        && !Frames.between(jump, spacer)) {
      AbstractInsnNode pop = new InsnNode(POP);
      code.set(jump, pop);
      removeUnused(method, pop, null);
    }
  }

  /** Removes as much as has no effect of the code that makes the value for a {@code pop}. */
  private static void removeUnused(
      MethodNode method, AbstractInsnNode pop, @Nullable AbstractInsnNode harmlessCall) {
    AbstractInsnNode maker = Code.previous(pop);
    if (maker.getOpcode() < 0 || !isStraight(method, maker, pop)) {
      return;
    }
    if (maker.getOpcode() == ALOAD || Code.classLiteral(maker) != null) {
      method.instructions.remove(maker);
      method.instructions.remove(pop);
    } else if (Code.same(maker, harmlessCall) || readsOwnField(method, maker)) {
      method.instructions.remove(maker);
      removeUnused(method, pop, harmlessCall);
    }
  }

  private static boolean readsOwnField(MethodNode method, AbstractInsnNode read) {
    return read.getOpcode() == GETFIELD
        && Code.isLocal(Code.previous(read), ALOAD, 0)
        && Code.keepsThis(method)
        && isStraight(method, Code.previous(read), read);
  }

  private static boolean isStraight(MethodNode method, AbstractInsnNode from, AbstractInsnNode to) {
    return !Frames.between(from, to) && new Jumps(method).hasOneEntry(from, to);
  }

  /** Labels stay, since line numbers and ranges refer to them. */
  private static void remove(InsnList code, AbstractInsnNode first, AbstractInsnNode last) {
    AbstractInsnNode end = last.getNext();
    for (AbstractInsnNode node = first; !Code.same(node, end); ) {
      AbstractInsnNode next = node.getNext();
      if (node.getOpcode() >= 0 || node instanceof FrameNode) {
        code.remove(node);
      }
      node = next;
    }
  }

  /** The test is copied once, into the pins' companion if they are the first to need it. */
  private MethodInsnNode callIsInstance(@Nullable Companion ofPins) {
    if (template == null) {
      template =
          new Template(
              InstanceTestTemplate.class, ofPins == null ? edit.newPreloadedCompanion() : ofPins);
    }
    return template.call(IS_INSTANCE, Map.of());
  }

  /** A pin needs Java 5 bytecode. */
  private boolean mayPin() {
    return !edit.target().isSelfContained() || edit.majorVersion() >= Opcodes.V1_5;
  }

  /** C1 inlines the instance test of a constant class, and makes a call for any other. */
  private MethodInsnNode callPinned(String field) {
    Pin pin = pins.of(field, CLASS);
    String name = IS_INSTANCE + "$site" + edit.nextSiteIndex();
    MethodVisitor code = pin.guards().addMethod(name, CHECK);
    Label other = new Label();
    pin.loadIfPinnedOrJump(code, 1, other);
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKEVIRTUAL, CLASS, "isInstance", "(Ljava/lang/Object;)Z", false);
    code.visitInsn(IRETURN);
    Frames.target(code, other, CHECK);
    Code.loadParameters(code, CHECK, 0);
    pin.guards().call(name + "$other", CHECK).accept(code);
    Code.finish(code, CHECK);

    MethodVisitor slow = pin.guards().addMethod(name + "$other", CHECK);
    pin.test(slow, 1, -1);
    slow.visitInsn(POP);
    Code.loadParameters(slow, CHECK, 0);
    callIsInstance(pin.guards()).accept(slow);
    Code.finish(slow, CHECK);
    return pin.guards().call(name, CHECK);
  }
}
