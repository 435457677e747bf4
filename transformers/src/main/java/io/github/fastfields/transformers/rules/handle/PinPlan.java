package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.emit.Pin;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * How the edited class pins the handle of one field. A pinned handle lives as long as the class, so
 * it must be one that keeps nothing else alive, now or later.
 */
final class PinPlan {
  /** An instruction that sets the field. */
  private record Store(ClassNode owner, MethodNode method, FieldInsnNode at) {
    int value() {
      return at.getOpcode() == PUTFIELD ? 1 : 0;
    }
  }

  private final ClassEdit edit;
  private final HandleField field;
  private final List<Store> stores = new ArrayList<>();

  /** The edited class's stores of handles that it builds itself. */
  private final List<Store> offers = new ArrayList<>();

  private boolean offersAreConfined = true;
  private final boolean heldForGood;
  private final Pin.@Nullable Policy policy;

  /**
   * Decides on the code as it stands.
   *
   * @param isApplied whether the class applies the handle itself, rather than only hand it on
   * @param mayBeUnset whether it tests the field for null, and so may use it before it is set
   */
  PinPlan(ClassEdit edit, HandleField field, boolean isApplied, boolean mayBeUnset) {
    this.edit = edit;
    this.field = field;
    findStores(edit.node(), stores);
    for (Store store : stores) {
      HandleProvenance provenance = new HandleProvenance(edit.classes(), edit.node());
      if (provenance.isOwn(store.method, store.at, store.value()) && !provenance.isAlwaysNull()) {
        offers.add(store);
        offersAreConfined &= field.type().isUpdater() || provenance.isConfined();
      }
    }
    this.heldForGood = isHeldForGood();
    this.policy = choose(isApplied, mayBeUnset);
  }

  /** Null if no handle of this field could ever be pinned. */
  Pin.@Nullable Policy policy() {
    return policy;
  }

  private Pin.@Nullable Policy choose(boolean isApplied, boolean mayBeUnset) {
    boolean offersOwn = !offers.isEmpty() && offersAreConfined;
    if ((heldForGood || offersOwn) && isSetOnce() && !mayBeUnset) {
      return Pin.Policy.FIXED;
    } else if (heldForGood) {
      return stores.isEmpty() ? Pin.Policy.ANY : Pin.Policy.OFFERED;
    } else if (field.type().isUpdater()) {
      return isApplied || offersOwn ? Pin.Policy.CHECKED : null;
    } else if (offersOwn) {
      return Pin.Policy.OFFERED;
    }
    return isApplied && field.type() == HandleType.VAR_HANDLE ? Pin.Policy.COPIED : null;
  }

  /** A field that is set from a constant may well be switched to another. */
  private boolean isSetOnce() {
    if (stores.size() != 1 || stores.get(0).at.getOpcode() != PUTSTATIC) {
      return false;
    }
    Flow flow = edit.flow(stores.get(0).method);
    return flow != null && flow.source(stores.get(0).at, 0) instanceof MethodInsnNode;
  }

  /**
   * Whether this is a static field that only its class's initialiser sets, so that a pin holds
   * nothing longer than the field does. Unless the field is private, other code could yet replace
   * the handle, so it must then be one that its class builds.
   */
  private boolean isHeldForGood() {
    Member<FieldNode> declared = edit.classes().resolveTrusted(field.access());
    List<ClassNode> nest =
        declared == null || !declared.is(ACC_STATIC)
            ? null
            : edit.classes().nestOf(declared.owner());
    if (declared == null || nest == null) {
      return false;
    }
    List<Store> all = new ArrayList<>(stores);
    for (ClassNode member : nest) {
      if (!Code.same(member, edit.node())) {
        findStores(member, all);
      }
    }
    for (Store store : all) {
      if (!Code.same(store.owner, declared.owner())
          || !store.method.name.equals("<clinit>")
          || !(declared.is(ACC_PRIVATE)
              || new HandleProvenance(edit.classes(), store.owner)
                  .isOwn(store.method, store.at, 0))) {
        return false;
      }
    }
    return !all.isEmpty();
  }

  private void findStores(ClassNode owner, List<Store> found) {
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode at : method.instructions) {
        if ((at.getOpcode() == PUTFIELD || at.getOpcode() == PUTSTATIC)
            && at instanceof FieldInsnNode store
            && store.name.equals(field.access().name)
            && store.desc.equals(field.access().desc)) {
          HandleField stored = HandleField.of(edit.classes(), store);
          if (stored != null && stored.name().equals(field.name())) {
            found.add(new Store(owner, method, store));
          }
        }
      }
    }
  }

  /** Adds the code that shows the pin its handle as soon as there is one. */
  void addOffers(Pin pin) {
    if (heldForGood && policy == Pin.Policy.OFFERED) {
      offerLastValue(pin, stores.get(0));
      return;
    }
    for (Store store : heldForGood ? stores : offers) {
      store.method.instructions.insertBefore(store.at, new InsnNode(DUP));
      store.method.instructions.insertBefore(store.at, pin.offer(edit));
      store.method.maxStack += 2;
      edit.changed(store.method);
    }
  }

  /** An initialiser may set the field more than once. */
  private void offerLastValue(Pin pin, Store store) {
    InsnList code = store.method.instructions;
    for (AbstractInsnNode at : code.toArray()) {
      if (at.getOpcode() == RETURN) {
        code.insertBefore(
            at, new FieldInsnNode(GETSTATIC, store.at.owner, store.at.name, store.at.desc));
        code.insertBefore(at, pin.offer(edit));
      }
    }
    store.method.maxStack += 2;
    edit.changed(store.method);
  }
}
