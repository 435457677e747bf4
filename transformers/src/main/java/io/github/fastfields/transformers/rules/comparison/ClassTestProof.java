package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.IF_ACMPEQ;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.DeclaredTypes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Jumps;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Proves a claim about a class test by trying every case that the code around it can tell apart. It
 * starts some way before the test, to learn what earlier tests have ruled out.
 */
final class ClassTestProof {
  enum Claim {
    /** The object is not null when its class is asked for. */
    NOT_NULL,
    /** For an instance of a subclass, both outcomes of the comparison come to the same. */
    SUBCLASS_MAY_SKIP,
    /** For an instance of the very class, both outcomes come to the same. */
    EXACT_MAY_ENTER
  }

  private static final int LOOK_BACK = 48;
  private static final int STEP_LIMIT = 120;
  private static final int CASE_LIMIT = 1000;

  private final ClassEdit edit;
  private final MethodNode method;
  private final ClassTest test;

  /** The places before the test where the stack is empty and all paths pass, nearest first. */
  private final List<AbstractInsnNode> starts = new ArrayList<>();

  private final @Nullable Flow flow;
  private final boolean keepsThis;
  private int cases;

  ClassTestProof(ClassEdit edit, MethodNode method, ClassTest test) {
    this.edit = edit;
    this.method = method;
    this.test = test;
    this.keepsThis = Code.keepsThis(method);
    this.flow = edit.flow(method);
    Jumps jumps = new Jumps(method);
    AbstractInsnNode end = test.comparison().first();
    AbstractInsnNode at = Code.previous(end);
    for (int back = 0; flow != null && back < LOOK_BACK && at.getOpcode() >= 0; back++) {
      if (flow.stackSize(at) == 0 && jumps.hasOneEntry(at, end)) {
        starts.add(at);
      }
      at = Code.previous(at);
    }
  }

  /** Whether the other operand is declared as a class wherever it comes from. */
  boolean expectsAClass() {
    if (flow == null) {
      return false;
    }
    int operand = test.expectedIsFirst() ? 0 : 1;
    DeclaredTypes types = new DeclaredTypes(edit.node().name, method, flow);
    for (AbstractInsnNode source : flow.sources(test.comparison().last(), operand)) {
      if (!types.madeBy(source).equals(Type.getType(Class.class))) {
        return false;
      }
    }
    return true;
  }

  boolean proves(Claim claim) {
    cases = 0;
    for (AbstractInsnNode start : starts) {
      if (holdsInAllCases(claim, start, new Assumptions(Map.of()))) {
        return true;
      }
    }
    return false;
  }

  private boolean holdsInAllCases(Claim claim, AbstractInsnNode start, Assumptions facts) {
    if (++cases > CASE_LIMIT) {
      return false;
    }
    boolean holds = holds(claim, start, facts);
    return facts.sufficed()
        ? holds
        : holdsInAllCases(claim, start, facts.with(false))
            && holdsInAllCases(claim, start, facts.with(true));
  }

  private boolean holds(Claim claim, AbstractInsnNode start, Assumptions facts) {
    SymbolicRun walk = new SymbolicRun(edit, facts, start, 0);
    if (keepsThis) {
      walk.store(0, Assumptions.THIS);
    }
    AbstractInsnNode goal =
        claim == Claim.NOT_NULL ? test.getClassCall() : test.comparison().first();
    while (walk.state() == SymbolicRun.RunState.RUNNING && !Code.same(walk.position(), goal)) {
      int before = indexOf(walk);
      walk.step();
      if (indexOf(walk) < before || indexOf(walk) > method.instructions.indexOf(goal)) {
        // This case does not get to the test, unless by way of the start again.
        return true;
      }
    }
    if (walk.state() != SymbolicRun.RunState.RUNNING) {
      return walk.state() != SymbolicRun.RunState.STUCK;
    }
    return claim == Claim.NOT_NULL ? !facts.isNull(walk.pop()) : outcomesJoin(claim, walk, facts);
  }

  private boolean outcomesJoin(Claim claim, SymbolicRun walk, Assumptions facts) {
    String second = walk.pop();
    String first = walk.pop();
    String actual = test.expectedIsFirst() ? second : first;
    String expected = test.expectedIsFirst() ? first : second;
    if (!facts.isInstance(Assumptions.objectOf(actual), expected)
        || facts.areSame(actual, expected) != (claim == Claim.EXACT_MAY_ENTER)) {
      return true;
    }
    if (test.comparison().temporary() >= 0) {
      walk.store(test.comparison().temporary(), second);
    }
    return join(after(walk, true), after(walk, false));
  }

  private SymbolicRun after(SymbolicRun before, boolean equal) {
    SymbolicRun walk = before.copy();
    AbstractInsnNode last = test.comparison().last();
    if (last instanceof JumpInsnNode jump) {
      walk.moveTo(equal == (jump.getOpcode() == IF_ACMPEQ) ? jump.label : Code.next(jump));
    } else {
      walk.push(equal);
      walk.moveTo(Code.next(last));
    }
    return walk;
  }

  /** Always moves the walk that is behind, so that neither runs past the place where they meet. */
  private boolean join(SymbolicRun one, SymbolicRun other) {
    for (int steps = 0; steps < STEP_LIMIT; steps++) {
      if (one.hasJoined(other, method)) {
        return true;
      }
      SymbolicRun behind = progress(one) <= progress(other) ? one : other;
      if (behind.state() != SymbolicRun.RunState.RUNNING) {
        return false;
      }
      behind.step();
      if (behind.state() == SymbolicRun.RunState.STUCK
          || behind.state() == SymbolicRun.RunState.MET_NULL) {
        return false;
      }
    }
    return false;
  }

  /** A walk that has returned, or gone back to the head of a loop, waits for the other. */
  private int progress(SymbolicRun walk) {
    boolean waits =
        walk.state() == SymbolicRun.RunState.RETURNED
            || indexOf(walk) <= method.instructions.indexOf(test.comparison().last());
    return waits ? Integer.MAX_VALUE : indexOf(walk);
  }

  private int indexOf(SymbolicRun walk) {
    return method.instructions.indexOf(walk.position());
  }
}
