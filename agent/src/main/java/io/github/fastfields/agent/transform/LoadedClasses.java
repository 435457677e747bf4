package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.Origin;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.spi.Companion;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rewrites the classes that were loaded before the agent. */
public final class LoadedClasses {
  private static final Reason ALREADY_LOADED =
      new Reason(
          "already-loaded",
          "The class was loaded before the agent started, and the JVM would not retransform it.",
          "Start the agent with -javaagent, or declare Can-Retransform-Classes in the manifest.");

  /** The classes of the agent's jar that the application's loader has defined. */
  private static final String OWN_PACKAGE =
      LoadedClasses.class.getPackageName().replace(".transform", ".");

  private final Instrumentation instrumentation;
  private final Rewriter rewriter;

  public LoadedClasses(Instrumentation instrumentation, Rewriter rewriter) {
    this.instrumentation = instrumentation;
    this.rewriter = rewriter;
  }

  /** Starts rewriting new classes, and then catches up, so that none falls in between. */
  public void takeOver() {
    // The transformer must not be the first to load what it asks of every class.
    Rewriter.isCandidate(Object.class.getModule(), null);
    // Transformers that can retransform run after all others, whatever the order of the flags. So
    // JaCoCo, which knows a class by the checksum of its file, always sees that file.
    instrumentation.addTransformer(rewriter, instrumentation.isRetransformClassesSupported());
    List<Class<?>> changing = new ArrayList<>();
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (isCandidate(loaded) && mayChange(loaded)) {
        changing.add(loaded);
      }
    }
    // Each call stops the world, so classes go one by one only to find the one that fails.
    if (!changing.isEmpty() && !retransform(changing)) {
      for (Class<?> loaded : changing) {
        if (!retransform(List.of(loaded))) {
          reportUnchanged(loaded, preview(loaded));
        }
      }
    }
  }

  private boolean isCandidate(Class<?> loaded) {
    return Rewriter.isCandidate(loaded.getModule(), loaded.getClassLoader())
        && instrumentation.isModifiableClass(loaded)
        && !loaded.getName().startsWith(OWN_PACKAGE)
        && !loaded.getName().contains(Companion.MARKER);
  }

  /** Retransforming costs even when nothing changes, so the class's file is asked first. */
  private boolean mayChange(Class<?> loaded) {
    Result preview = preview(loaded);
    if (preview != null && !preview.changed()) {
      reportUnchanged(loaded, preview);
    }
    return preview == null || preview.changed();
  }

  private @Nullable Result preview(Class<?> loaded) {
    String path = "/" + loaded.getName().replace('.', '/') + ".class";
    try (InputStream in = loaded.getResourceAsStream(path)) {
      return in == null ? null : rewriter.preview(loaded, in.readAllBytes());
    } catch (IOException | RuntimeException | LinkageError unreadable) {
      return null;
    }
  }

  private void reportUnchanged(Class<?> loaded, @Nullable Result preview) {
    if (preview != null) {
      Origin origin = Origin.of(loaded);
      String name = loaded.getName().replace('.', '/');
      rewriter.report(origin, name, preview.discarded(ALREADY_LOADED, preview.failure()));
    }
  }

  private boolean retransform(List<Class<?>> classes) {
    try {
      instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
      return true;
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError refused) {
      return false;
    }
  }
}
