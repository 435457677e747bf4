package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;
import org.objectweb.asm.ClassReader;

/**
 * Lets the JIT see a field updater or a VarHandle as a constant when it is held in a field that is
 * not {@code static final}:
 *
 * <pre>{@code
 * updater.get(node)   becomes   updater == PINNED ? PINNED.get(node) : updater.get(node)
 * }</pre>
 *
 * The field is still read every time, so it may change in any way. A handle that each instance
 * makes from the same constants is made once, if no code can tell.
 */
public final class ConstantHandleRule implements Rule {
  private static final byte[] UPDATER = ClassScan.name("FieldUpdater;");
  private static final byte[] VAR_HANDLE = ClassScan.name("java/lang/invoke/VarHandle;");
  private static final byte[] RETURNS_VAR_HANDLE = ClassScan.name("()Ljava/lang/invoke/VarHandle;");
  private static final byte[] NEW_UPDATER = ClassScan.name("newUpdater");
  private static final byte[] FIND_VAR_HANDLE = ClassScan.name("findVarHandle");
  private static final int CONSTANT = ACC_STATIC | ACC_FINAL;

  @Override
  public boolean mayApply(ClassScan scan) {
    if (!scan.mayHaveTextEndingIn(UPDATER) && !scan.mayHaveTextEndingIn(VAR_HANDLE)) {
      return false;
    }
    for (int member = scan.nextMember(0); member != 0; member = scan.nextMember(member)) {
      boolean isUpdater = scan.descriptorEndsWith(member, UPDATER);
      if (scan.isField(member)) {
        boolean isHandle = isUpdater || scan.descriptorEndsWith(member, VAR_HANDLE);
        if (isHandle && !isOwnConstant(scan, member)) {
          return true;
        }
      } else if (scan.isMemberNamed(member, isUpdater ? NEW_UPDATER : FIND_VAR_HANDLE)) {
        if (scan.isInInstanceMethod(isUpdater ? INVOKESTATIC : INVOKEVIRTUAL, member)) {
          return true;
        }
      } else if ((isUpdater || scan.descriptorEndsWith(member, RETURNS_VAR_HANDLE))
          && !scan.isOwn(member)) {
        // Another class's getter.
        return true;
      }
    }
    return false;
  }

  private static boolean isOwnConstant(ClassScan scan, int field) {
    if (!scan.isOwn(field)) {
      return false;
    }
    ClassReader reader = scan.reader();
    int nameAndType = reader.readInt(scan.nameAndType(field));
    int offset = scan.fieldTable() + 2;
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      if (reader.readInt(offset + 2) == nameAndType) {
        return (reader.readUnsignedShort(offset) & CONSTANT) == CONSTANT;
      }
      offset = scan.skipMember(offset);
    }
    return false;
  }

  @Override
  public void apply(ClassEdit edit) {

    HandleSites sites = new HandleSites(edit);
    SharedHandles shared = new SharedHandles(edit);
    // Both have decided by now, on the code as it was compiled.
    sites.rewrite();
    shared.rewrite();
  }
}
