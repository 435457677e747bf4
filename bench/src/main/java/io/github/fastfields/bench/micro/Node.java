package io.github.fastfields.bench.micro;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One volatile field, with each of the ways to reach it. */
class Node {
  /** How many nodes a benchmark visits in a call, so that JMH's own loop counts for little. */
  static final int COUNT = 64;

  static final long STATE = Unsafes.offset(Node.class, "state");
  static final AtomicIntegerFieldUpdater<Node> UPDATER =
      AtomicIntegerFieldUpdater.newUpdater(Node.class, "state");
  static final VarHandle HANDLE;

  static {
    try {
      HANDLE = MethodHandles.lookup().findVarHandle(Node.class, "state", int.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Node.state", e);
    }
  }

  volatile int state;

  /** Half are of a subclass, so that the JIT cannot take a node's class for granted. */
  static Node[] mixed() {
    return all(i -> i % 2 == 0 ? new Node() : new Leaf());
  }

  static Node[] exact() {
    return all(i -> new Node());
  }

  static Node[] subclass() {
    return all(i -> new Leaf());
  }

  private static Node[] all(IntFunction<Node> factory) {
    return IntStream.range(0, COUNT).mapToObj(factory).toArray(Node[]::new);
  }

  private static final class Leaf extends Node {}
}
