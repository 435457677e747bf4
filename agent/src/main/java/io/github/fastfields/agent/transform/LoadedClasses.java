package io.github.fastfields.agent.transform;

import io.github.fastfields.agent.host.ClassLoaders;
import io.github.fastfields.agent.host.Origin;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.spi.ClassScan;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Rewrites the classes that were loaded before the engine. */
final class LoadedClasses {
  private static final Reason ALREADY_LOADED =
      new Reason(
          "already-loaded",
          "The class was loaded before the agent started, and the JVM could not retransform it.",
          "Start the agent with -javaagent, or declare Can-Retransform-Classes in the manifest.");

  private static final int FIRST_JDK_THAT_KEEPS_PARAMETERS = 19;
  private static final int LOOKS_AT_STACKS = 5;
  private static final long NANOS_BETWEEN_LOOKS = 10_000_000;

  private final Instrumentation instrumentation;
  private final Rewriter rewriter;
  private final Map<File, JarFile> openJars = new HashMap<>();

  /** The classes that would change, but work as well and as fast if they do not. */
  private final Map<Class<?>, Result> dispensable = new HashMap<>();

  LoadedClasses(Instrumentation instrumentation, Rewriter rewriter) {
    this.instrumentation = instrumentation;
    this.rewriter = rewriter;
  }

  /** Takes the bytes of each class as {@link Backlog} noted them. */
  void rewrite(PerLoader<byte[]> backlog) {
    try {
      retransformAll(backlog);
    } finally {
      for (JarFile jar : openJars.values()) {
        try {
          jar.close();
        } catch (IOException ignored) {
          // It was only read.
        }
      }
    }
  }

  private void retransformAll(PerLoader<byte[]> backlog) {
    List<Class<?>> changing = new ArrayList<>();
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (Backlog.isApplications(loaded.getModule(), loaded.getClassLoader())) {
        byte[] noted = backlog.get(loaded.getClassLoader(), nameOf(loaded));
        if (noted != null && shouldChange(loaded, noted.length == 0 ? readFile(loaded) : noted)) {
          changing.add(loaded);
        }
      }
    }
    leaveRunningClasses(changing);
    // Each call stops the world, so classes go one by one only to find the one that fails.
    if (!changing.isEmpty() && !retransform(changing)) {
      for (Class<?> loaded : changing) {
        byte[] bytes = retransform(List.of(loaded)) ? null : readFile(loaded);
        if (bytes != null) {
          reportUnchanged(loaded, rewriter.preview(loaded, bytes));
        }
      }
    }
  }

  /** Retransforming throws compiled code away even when nothing changes, so it is tried first. */
  private boolean shouldChange(Class<?> loaded, byte @Nullable [] bytes) {
    if (bytes == null) {
      return rewriter.linksUnsafe() && isSafeToRetransform(loaded, null);
    }
    Result preview = rewriter.preview(loaded, bytes);
    if (preview.changed() && isSafeToRetransform(loaded, bytes)) {
      if (!rewriter.linksUnsafe() && !gainsSpeed(preview)) {
        dispensable.put(loaded, preview);
      }
      return true;
    }
    reportUnchanged(loaded, preview);
    return false;
  }

  private static boolean gainsSpeed(Result preview) {
    for (Site site : preview.sites()) {
      if (site.rule() != RuleId.UNSAFE
          && site.rule() != RuleId.FENCE
          && site.outcome() != Outcome.KEPT) {
        return true;
      }
    }
    return false;
  }

  /**
   * A method that is running as its class is retransformed shows as "Unknown Source" in stack
   * traces until it returns. So a class that stays on some stack is left, if it has nothing to
   * gain.
   */
  private void leaveRunningClasses(List<Class<?>> changing) {
    for (int look = 0; look < LOOKS_AT_STACKS && !dispensable.isEmpty(); look++) {
      LockSupport.parkNanos(look == 0 ? 0 : NANOS_BETWEEN_LOOKS);
      Set<String> running = new HashSet<>();
      for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
        for (StackTraceElement frame : stack) {
          running.add(frame.getClassName());
        }
      }
      for (Class<?> loaded : List.copyOf(dispensable.keySet())) {
        if (!running.contains(loaded.getName())) {
          dispensable.remove(loaded);
        }
      }
    }
    for (Map.Entry<Class<?>, Result> left : dispensable.entrySet()) {
      changing.remove(left.getKey());
      reportUnchanged(left.getKey(), left.getValue());
    }
  }

  /**
   * The JVM rebuilds the class file from memory. That can damage a record (JDK-8376185), and before
   * JDK 19 it drops the names of parameters (JDK-8240908). It also calls the class's loader, and
   * one that is not declared parallel may never expect a call from another thread.
   */
  private boolean isSafeToRetransform(Class<?> loaded, byte @Nullable [] bytes) {
    ClassLoader loader = loaded.getClassLoader();
    boolean losesParameters =
        Runtime.version().feature() < FIRST_JDK_THAT_KEEPS_PARAMETERS
            && (bytes == null || new ClassScan(bytes).hasText("MethodParameters"));
    return !loaded.isRecord()
        && !losesParameters
        && (loader == null
            || loader.isRegisteredAsParallelCapable()
            || ClassLoaders.isWhollyJdk(loader)
            || rewriter.linksUnsafe());
  }

  /** Not through its loader, which would run the application's code and fill the JDK's caches. */
  private byte @Nullable [] readFile(Class<?> loaded) {
    File origin = Origin.of(loaded).file();
    String path = nameOf(loaded) + ".class";
    try {
      if (origin == null) {
        return null;
      } else if (origin.isDirectory()) {
        try (InputStream in = new FileInputStream(new File(origin, path))) {
          return in.readAllBytes();
        }
      }
      JarFile jar = openJars.get(origin);
      if (jar == null) {
        jar = new JarFile(origin, false, ZipFile.OPEN_READ, Runtime.version());
        openJars.put(origin, jar);
      }
      ZipEntry entry = jar.getEntry(path);
      try (InputStream in = entry == null ? null : jar.getInputStream(entry)) {
        return in == null ? null : in.readAllBytes();
      }
    } catch (IOException | SecurityException unreadable) {
      return null;
    }
  }

  private void reportUnchanged(Class<?> loaded, Result preview) {
    Result kept = preview.discarded(ALREADY_LOADED, preview.failure());
    rewriter.report(Origin.of(loaded), nameOf(loaded), kept);
  }

  private static String nameOf(Class<?> loaded) {
    return loaded.getName().replace('.', '/');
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
