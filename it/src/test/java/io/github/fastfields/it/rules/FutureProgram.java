package io.github.fastfields.it.rules;

import com.google.common.util.concurrent.AbstractFuture;
import com.google.common.util.concurrent.SettableFuture;
import java.lang.reflect.Field;

/** Completes a Guava future, and prints which of its implementations did the work. */
public final class FutureProgram {
  private FutureProgram() {}

  public static void main(String[] arguments) throws Exception {
    SettableFuture<String> future = SettableFuture.create();
    future.addListener(() -> System.out.println("listener"), Runnable::run);
    System.out.println(future.set("a") + " " + future.set("b") + " " + future.get());
    Field helper = AbstractFuture.class.getDeclaredField("ATOMIC_HELPER");
    helper.setAccessible(true);
    System.out.println(helper.get(null).getClass().getSimpleName());
  }
}
