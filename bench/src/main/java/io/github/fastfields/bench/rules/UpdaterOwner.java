package io.github.fastfields.bench.rules;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Makes an updater for each instance. The agent shares one only in a class without nestmates. */
final class UpdaterOwner {
  private final AtomicIntegerFieldUpdater<UpdaterOwner> own =
      AtomicIntegerFieldUpdater.newUpdater(UpdaterOwner.class, "state");
  volatile int state;

  void publish(int value) {
    own.lazySet(this, value);
  }
}
