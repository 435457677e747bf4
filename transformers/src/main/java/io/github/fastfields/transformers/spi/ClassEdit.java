package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.LarvalFrames;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** One class while rules work on it: its parsed form, its companions and its sites. */
public final class ClassEdit {
  /** Starts the name of every member that is added to a rewritten class. */
  public static final String MEMBER_PREFIX = Requests.MEMBER_PREFIX;

  private final byte[] original;
  private final LarvalFrames larval;
  private final ClassReader reader;
  private final String origin;
  private final Target target;
  private final ClassFilter filter;
  private final ClassNode node = new EditableClass();
  private final Classes classes;
  private final Set<MethodNode> changed = new HashSet<>();
  private final List<Companion> companions = new ArrayList<>();
  private final List<Site> sites = new ArrayList<>();
  private final Set<String> preloaded = new HashSet<>();
  private @Nullable Companion shared;
  private @Nullable Preloading preloading;
  private RuleId rule = RuleId.UNSAFE;
  private int sitesOfRule;

  public ClassEdit(
      byte[] original, String origin, Neighbours neighbours, Target target, ClassFilter filter) {
    this.original = original;
    this.larval = new LarvalFrames(original);
    this.reader = new AnyVersionReader(larval.plain());
    this.origin = origin;
    this.target = target;
    this.filter = filter;
    reader.accept(node, ClassReader.EXPAND_FRAMES);
    larval.follow(node);
    this.classes = new Classes(node, neighbours, target.isSelfContained());
  }

  /** The class, with expanded frames. Nothing is recomputed: edits keep frames and maxima right. */
  public ClassNode node() {
    return node;
  }

  /** The methods as they stand now, safe to iterate while adding more. */
  public List<MethodNode> methods() {
    return List.copyOf(node.methods);
  }

  /** The class file as it came. */
  public ClassScan scan() {
    return new ClassScan(larval.plain(), reader);
  }

  public Classes classes() {
    return classes;
  }

  /** The data flow of one of the methods, or null if it is too large or does not verify. */
  public @Nullable Flow flow(MethodNode method) {
    return classes.flow(node, method);
  }

  public Target target() {
    return target;
  }

  /** Which classes are rewritten along with this one. */
  public ClassFilter filter() {
    return filter;
  }

  public int majorVersion() {
    return node.version & 0xFFFF;
  }

  public boolean isInterface() {
    return (node.access & ACC_INTERFACE) != 0;
  }

  /** Call this after editing a method. All others are copied byte for byte. */
  public void changed(MethodNode method) {
    classes.forget(method);
    changed.add(method);
  }

  public boolean mayAddMembers() {
    return target.mayAddMembers() && (!isInterface() || majorVersion() >= Opcodes.V1_8);
  }

  /** Adds an empty private static synthetic method, which the default serial UID ignores. */
  public MethodNode addMethod(String nameHint, String descriptor) {
    String name = MEMBER_PREFIX + nameHint;
    while (Classes.method(node, name, descriptor) != null) {
      name += "$";
    }
    MethodNode method =
        new MethodNode(ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, name, descriptor, null, null);
    node.methods.add(method);
    changed.add(method);
    return method;
  }

  /** Adds a private static synthetic field, which that UID ignores too, and returns its name. */
  public String addField(int flags, String nameHint, String descriptor) {
    String name = MEMBER_PREFIX + nameHint;
    while (Classes.field(node, name, null) != null) {
      name += "$";
    }
    node.fields.add(
        new FieldNode(
            flags | ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, name, descriptor, null, null));
    return name;
  }

  /** A companion that is not yet full. Ask once per site. */
  public Companion companion() {
    if (shared == null || shared.isFull()) {
      shared = newCompanion();
    }
    return shared;
  }

  /** A companion that no other rule writes to, and that is therefore initialised on its own. */
  public Companion newCompanion() {
    String name = companionName(companions.isEmpty() ? "" : "$" + companions.size());
    Companion companion =
        new Companion(name, target.isSelfContained() ? node.version : Opcodes.V17);
    companions.add(companion);
    return companion;
  }

  /** The same, for one that sites call. */
  public Companion newPreloadedCompanion() {
    Companion companion = newCompanion();
    preload(companion);
    return companion;
  }

  /** The checksum tells apart the companions of a class that is redefined or rewritten twice. */
  private String companionName(String suffix) {
    CRC32 checksum = new CRC32();
    checksum.update(original);
    return node.name + Companion.MARKER + Long.toHexString(checksum.getValue()) + suffix;
  }

  /** Has a companion loaded before any site runs. */
  public void preload(Companion companion) {
    if (target.mode().isBuildTime()) {
      preloading = preloading == null ? new Preloading() : preloading;
      preloading.add(companion);
    }
  }

  /**
   * Keeps an edit that names a JDK class from calling the class loader when it first runs. The
   * agent resolves the JDK classes that a companion names as it defines the companion.
   */
  public void preload(String jdkClass) {
    if (!target.mode().isBuildTime() && preloaded.add(jdkClass)) {
      companion().addVariable(0, "named$" + preloaded.size(), "L" + jdkClass + ";");
    }
  }

  /** The index that the running rule's next site will have. */
  public int nextSiteIndex() {
    return sitesOfRule;
  }

  /** Records a site of the running rule. Call it while {@code at} is still in the method. */
  public void report(MethodNode method, AbstractInsnNode at, Decision decision) {
    sites.add(
        new Site(
            origin,
            node.name.replace('/', '.'),
            method.name,
            method.desc,
            node.sourceFile,
            lineOf(at),
            rule,
            sitesOfRule++,
            decision));
  }

  /** The source line of an instruction, or 0. */
  public static int lineOf(AbstractInsnNode instruction) {
    for (AbstractInsnNode at = instruction; at != null; at = at.getPrevious()) {
      if (at instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return 0;
  }

  public void apply(RuleId id, Rule implementation) {
    rule = id;
    sitesOfRule = 0;
    implementation.apply(this);
  }

  public List<Site> sites() {
    return sites;
  }

  public Map<String, byte[]> toClasses() {
    Map<String, byte[]> output = new LinkedHashMap<>();
    if (!changed.isEmpty()) {
      if (preloading != null) {
        preloading.loadFrom(this);
      }
      for (Companion companion : companions) {
        output.put(companion.name(), companion.toBytes());
      }

      output.put(node.name, larval.restore(node, EditWriter.write(reader, node, changed)));
    }
    return output;
  }
}
