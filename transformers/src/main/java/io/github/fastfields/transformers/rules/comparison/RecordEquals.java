package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.H_GETFIELD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.IRETURN;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The {@code equals} that a compiler gives a record: one call into {@code ObjectMethods}. */
final class RecordEquals {
  private static final int OTHER = 2;

  /** The bootstrap arguments before the components' getters: the class and their names. */
  private static final int FIRST_GETTER = 2;

  private RecordEquals() {}

  /** Null unless the method is that call, and all components are primitive. */
  static @Nullable ComparisonChain find(ClassNode owner, MethodNode method) {
    AbstractInsnNode start = Code.at(method.instructions.getFirst());
    if (!Code.isLocal(start, ALOAD, 0)
        || !Code.isLocal(Code.next(start), ALOAD, 1)
        || !(Code.next(Code.next(start)) instanceof InvokeDynamicInsnNode call)
        || !call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
        || !call.name.equals("equals")
        || call.bsmArgs.length < FIRST_GETTER
        || !Type.getObjectType(owner.name).equals(call.bsmArgs[0])
        || Code.next(call).getOpcode() != IRETURN) {
      return null;
    }
    List<FieldComparison> fields = new ArrayList<>();
    for (int i = FIRST_GETTER; i < call.bsmArgs.length; i++) {
      FieldNode field =
          call.bsmArgs[i] instanceof Handle getter
                  && getter.getTag() == H_GETFIELD
                  && getter.getOwner().equals(owner.name)
              ? Classes.field(owner, getter.getName(), getter.getDesc())
              : null;
      if (field == null || field.desc.length() > 1) {
        return null;
      }
      fields.add(FieldComparison.byValue(owner.name, field));
    }
    return new ComparisonChain(start, fields, OTHER, null, false);
  }

  /** Writes out the instance test that the call made, and leaves the other record in its local. */
  static void addClassTest(ClassNode owner, MethodNode method, ComparisonChain chain) {
    LabelNode isInstance = new LabelNode();
    InsnList code = new InsnList();
    code.add(new VarInsnNode(ALOAD, 1));
    code.add(new TypeInsnNode(INSTANCEOF, owner.name));
    code.add(new JumpInsnNode(IFNE, isInstance));
    code.add(new InsnNode(ICONST_0));
    code.add(new InsnNode(IRETURN));
    code.add(isInstance);
    code.add(Frames.of(List.of(owner.name, Code.OBJECT)));
    code.add(new VarInsnNode(ALOAD, 1));
    code.add(new TypeInsnNode(CHECKCAST, owner.name));
    code.add(new VarInsnNode(ASTORE, OTHER));
    method.instructions.insertBefore(chain.start(), code);
    method.maxLocals = Math.max(method.maxLocals, OTHER + 1);
  }
}
