package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.host.Cause;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the routes to a static field from initialising its class, which Unsafe never does. Until
 * the class is initialised, supported API suits only the thread that runs its initialiser.
 */
final class Initialisation {
  /** How often that thread uses a field before checking whether the initialiser has ended. */
  private static final int USES_PER_CHECK = 1024;

  private static final class Initialiser {
    final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());
    final Map<Operation, Route> routes = new HashMap<>();
    int usesLeft = USES_PER_CHECK;
  }

  private @Nullable Initialiser initialiser;

  /** No API says this, but since JDK 22 a handle for such a field has a class of its own. */
  static boolean isPending(Object handle) {
    return handle.getClass().getName().endsWith(".LazyInitializingVarHandle");
  }

  /** The route itself, the route for this thread and moment, or a last resort. */
  Route admit(Route route) {
    Class<?> type = route.place.holder;
    InternalBackend internal = Environment.current().internal;
    if (!(internal == null ? isPending(route.handle) : internal.awaitsInitialisation(type))) {
      return route;
    }
    if (!isRunningInThisThread(type)) {
      return route.place.lastResortThisTime(route.operation, Cause.STATIC_BEFORE_INITIALISATION);
    }
    Initialiser running = ofThisThread();
    if (running == null) {
      running = new Initialiser();
      initialiser = running;
    }
    Route early = route.thisTimeOnly();
    running.routes.put(route.operation, early);
    return early;
  }

  /** What {@link #admit} gave this thread while it was running the initialiser, or null. */
  @Nullable Route routeOfThisThread(Operation operation) {
    Initialiser running = ofThisThread();
    if (running == null) {
      return null;
    }
    if (running.usesLeft-- == 0) {
      initialiser = null;
    }
    return running.routes.get(operation);
  }

  private @Nullable Initialiser ofThisThread() {
    Initialiser running = initialiser;
    return running != null && running.thread.refersTo(Thread.currentThread()) ? running : null;
  }

  private static boolean isRunningInThisThread(Class<?> type) {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames.anyMatch(
                    frame ->
                        frame.getDeclaringClass() == type
                            && frame.getMethodName().equals("<clinit>")));
  }
}
