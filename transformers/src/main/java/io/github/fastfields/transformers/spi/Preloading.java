package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Has build-time output load its companions along with the class. A site may be reached with the
 * heap or the stack nearly full, and then cannot load a class. The agent defines them up front.
 */
final class Preloading {
  private static final String LOAD = "load";

  private final List<Companion> companions = new ArrayList<>();

  void add(Companion companion) {
    companions.add(companion);
  }

  /**
   * Has the class's static initialiser load the companions, or else each of its constructors. A new
   * initialiser would change the default {@code serialVersionUID}.
   */
  void loadFrom(ClassEdit edit) {

    for (Companion companion : companions) {
      Code.finish(companion.addMethod(LOAD, "()V"), "()V");
    }
    String first = Classes.method(edit.node(), "<clinit>", "()V") != null ? "<clinit>" : "<init>";
    for (MethodNode method : edit.methods()) {
      if (method.name.equals(first)) {
        prependLoads(method, edit.majorVersion() >= Opcodes.V1_6);
        edit.changed(method);
      }
    }
  }

  /** An error is dropped: the site tries again. */
  private void prependLoads(MethodNode method, boolean hasFrames) {
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    LabelNode failed = new LabelNode();
    List<Object> locals = new ArrayList<>(List.of(Frames.onEntry(method.desc)));
    if (method.name.equals("<init>")) {
      locals.add(0, Opcodes.UNINITIALIZED_THIS);
    }
    InsnList code = new InsnList();
    code.add(start);
    for (Companion companion : companions) {
      code.add(companion.call(LOAD, "()V"));
    }
    code.add(end);
    LabelNode done = new LabelNode();
    code.add(new JumpInsnNode(GOTO, done));
    code.add(failed);
    if (hasFrames) {
      code.add(Frames.of(locals, "java/lang/Throwable"));
    }
    code.add(new InsnNode(POP));
    code.add(done);
    if (hasFrames) {
      code.add(Frames.of(locals));
    }
    // The method may start with a frame of its own.
    code.add(new InsnNode(NOP));
    method.instructions.insert(code);
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, failed, null));
    method.maxStack = Math.max(method.maxStack, 1);
  }
}
