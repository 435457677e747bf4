package io.github.fastfields.bytebuddy;

import io.github.fastfields.transformers.OptionText;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.ClassSource;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.build.BuildLogger;
import net.bytebuddy.build.Plugin;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.VisibilityBridgeStrategy;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/** Rewrites a project's own classes in a build that runs Byte Buddy plugins, as Gradle can. */
public final class FastFieldsPlugin implements Plugin.WithInitialization, Plugin.WithPreprocessor {
  /** Writes a class as it is given: a new bridge method would change its serialVersionUID. */
  private static final ByteBuddy VERBATIM =
      new ByteBuddy().with(TypeValidation.DISABLED).with(VisibilityBridgeStrategy.Default.NEVER);

  private final BuildLogger logger;
  private final Target target;
  private final Transformer transformer;

  /**
   * The project's own classes, as compiled. Self-contained output relies on these alone, since a
   * dependency may be another version at run time.
   */
  private final Map<String, byte[]> originals = new ConcurrentHashMap<>();

  private Neighbours neighbours = Neighbours.none();

  /** Applies the default rules, and logs to standard output. */
  public FastFieldsPlugin() {
    this(BuildLogger.StreamWriting.toSystemOut());
  }

  /** Applies the default rules. */
  @Factory.UsingReflection.Priority(1)
  public FastFieldsPlugin(BuildLogger logger) {
    this(logger, "");
  }

  /** Takes options such as {@code rules=unsafe:fence,excludes=*.generated.*,runtime=true}. */
  @Factory.UsingReflection.Priority(2)
  public FastFieldsPlugin(BuildLogger logger, String options) {
    OptionText parsed = OptionText.parse(options, List.of("runtime=true"));
    boolean withRuntime = false;
    for (OptionText.Setting setting : parsed.settings()) {
      if (setting.key().equals("runtime")) {
        withRuntime = setting.isTrue();
      }
    }
    this.logger = logger;
    this.target = withRuntime ? Target.WITH_RUNTIME : Target.SELF_CONTAINED;
    this.transformer = new Transformer(parsed.shared(), target);
  }

  @Override
  public synchronized Map<TypeDescription, byte[]> initialize(ClassFileLocator classFileLocator) {
    ClassSource source =
        name -> originals.containsKey(name) ? originals.get(name) : read(classFileLocator, name);
    neighbours = new Neighbours(source, originals.keySet());
    originals.clear();
    String linker = target.linker();
    if (linker != null && read(classFileLocator, linker) == null) {
      throw new UsageException(
          "runtime=true needs io.github.fastfields:fastfields-runtime among the project's"
              + " dependencies; add it, or drop the option for self-contained output");
    }
    return Map.of();
  }

  /** The engine shows every class of the project before it writes over any. */
  @Override
  public void onPreprocess(TypeDescription type, ClassFileLocator classFileLocator) {
    originals.computeIfAbsent(type.getInternalName(), name -> read(classFileLocator, name));
  }

  /** Matches only the classes that change, so that the engine copies the rest byte for byte. */
  @Override
  public boolean matches(TypeDescription type) {
    byte[] bytes = originals.get(type.getInternalName());
    if (bytes == null) {
      return false;
    }
    Result result = transform(type, bytes);
    if (!result.changed()) {
      log(result);
    }
    return result.changed();
  }

  @Override
  public DynamicType.Builder<?> apply(
      DynamicType.Builder<?> builder, TypeDescription type, ClassFileLocator classFileLocator) {
    // Making the class keeps what earlier plugins have done to it.
    DynamicType earlier = builder.make(TypePool.Default.WithLazyResolution.of(classFileLocator));
    Result result = transform(type, earlier.getBytes());
    log(result);
    if (!result.changed()) {
      return builder;
    }
    Map<String, byte[]> classes = new LinkedHashMap<>();
    earlier.getAllTypes().forEach((made, bytes) -> classes.put(made.getName(), bytes));
    result.classes().forEach((name, bytes) -> classes.put(name.replace('/', '.'), bytes));

    ClassFileLocator rewritten =
        new ClassFileLocator.Compound(new ClassFileLocator.Simple(classes), classFileLocator);
    TypePool pool = TypePool.Default.WithLazyResolution.of(rewritten);
    DynamicType.Builder<?> next =
        VERBATIM.rebase(pool.describe(type.getName()).resolve(), rewritten);
    for (Map.Entry<String, byte[]> beside : classes.entrySet()) {
      if (!beside.getKey().equals(type.getName())) {
        next = next.require(pool.describe(beside.getKey()).resolve(), beside.getValue());
      }
    }
    return next;
  }

  @Override
  public void close() {
    originals.clear();
  }

  /** The engine may have several threads, and the neighbours are for one. */
  private synchronized Result transform(TypeDescription type, byte[] bytes) {
    return transformer.transform(type.getInternalName(), bytes, "classes", neighbours);
  }

  private static byte @Nullable [] read(ClassFileLocator locator, String internalName) {
    try {
      ClassFileLocator.Resolution found = locator.locate(internalName.replace('/', '.'));
      return found.isResolved() ? found.resolve() : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  private void log(Result result) {
    for (Site site : result.sites()) {
      Decision decision = site.decision();
      String start =
          "fastfields: %s %s in %s (%s:%d): "
              .formatted(
                  decision.reason() == null ? "rewritten" : "kept",
                  decision.before(),
                  site.className(),
                  Objects.requireNonNullElse(site.sourceFile(), "unknown source"),
                  site.line());
      Reason reason = decision.reason();
      if (reason == null) {
        logger.info(start + decision.after());
      } else if (site.rule() == RuleId.UNSAFE) {
        logger.warn(start + reason.text() + " " + reason.remedy());
      } else {
        logger.info(start + reason.text() + " " + reason.remedy());
      }
    }
    Failure failure = result.failure();
    if (failure != null) {
      logger.warn(
          "fastfields: %s is not fully rewritten. %s %s"
              .formatted(failure.className(), failure.cause(), failure.remedy()));
    }
  }
}
