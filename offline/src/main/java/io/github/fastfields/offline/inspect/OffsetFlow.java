package io.github.fastfields.offline.inspect;

import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.PackageIndex.Opener;
import io.github.fastfields.offline.inspect.Moves.Storage;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Follows field offsets through rewritten classes, to find those that may reach a native method,
 * the internal Unsafe or JVMCI. Under deny the runtime makes offsets up, and any of those three
 * would take a made-up one for real and corrupt memory.
 *
 * <p>Few classes ever see an offset. So of each it keeps only the names that it uses, and reads its
 * code once an offset has reached one of those.
 */
public final class OffsetFlow {
  /** A class whose code has not been read. */
  private static final class Unread {
    final String entry;
    final String name;
    final byte @Nullable [] rewritten;

    /** The hash codes of the names of the fields and methods from which it gets a long. */
    final int[] reads;

    Unread(String entry, String name, byte @Nullable [] rewritten, int[] reads) {
      this.entry = entry;
      this.name = name;
      this.rewritten = rewritten;
      this.reads = reads;
    }
  }

  private static final byte[] LONG = ClassScan.name("J");
  private static final byte[] BOXED = ClassScan.name("Ljava/lang/Long;");

  private final Map<Opener, List<Unread>> unread = new LinkedHashMap<>();
  private final Map<String, List<String>> supertypes = new HashMap<>();
  private final Map<String, List<String>> subtypes = new HashMap<>();
  private final Set<Storage> queries = new HashSet<>();
  private final Map<Storage, List<Storage>> moves = new HashMap<>();

  /**
   * Takes note of a class as it is written out.
   *
   * @param rewritten its bytes; null if it is unchanged, and so {@code container} has them
   */
  public void add(Opener container, String entry, ClassScan scan, byte @Nullable [] rewritten) {
    try {
      index(container, entry, scan, rewritten);
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError malformed) {
      // The inspection reports the class as unreadable.
    }
  }

  private void index(Opener container, String entry, ClassScan scan, byte @Nullable [] rewritten) {
    ClassReader reader = scan.reader();
    String name = reader.getClassName();
    if (name.contains(Companion.MARKER)) {
      scan.node().methods.stream()
          .filter(method -> OffsetGuards.isQuery(name, method.name))
          .forEach(method -> queries.add(new Storage(name, method.name, method.desc)));
      return;
    }
    addSupertype(name, reader.getSuperName());
    List.of(reader.getInterfaces()).forEach(supertype -> addSupertype(name, supertype));
    char[] buffer = new char[reader.getMaxStringLength()];
    int[] reads =
        IntStream.iterate(scan.nextMember(0), member -> member != 0, scan::nextMember)
            .filter(
                member ->
                    scan.descriptorEndsWith(member, LONG) || scan.descriptorEndsWith(member, BOXED))
            .map(member -> reader.readUTF8(scan.nameAndType(member), buffer).hashCode())
            .toArray();
    unread
        .computeIfAbsent(container, unused -> new ArrayList<>())
        .add(new Unread(entry, name, rewritten, reads));
  }

  private void addSupertype(String type, @Nullable String supertype) {
    if (supertype != null && !supertype.startsWith("java/")) {
      supertypes.computeIfAbsent(type, unused -> new ArrayList<>(1)).add(supertype.intern());
      subtypes.computeIfAbsent(supertype, unused -> new ArrayList<>(1)).add(type);
    }
  }

  /** The guards for the queries whose answers may get outside. */
  public OffsetGuards guards() throws IOException {
    Set<Storage> reached;
    do {
      reached = reachedFrom(queries);
    } while (readUsersOf(reached));
    Map<String, Set<String>> leaving = new HashMap<>();
    for (Storage query : queries) {
      if (reached.contains(Moves.OUTSIDE) && reachedFrom(Set.of(query)).contains(Moves.OUTSIDE)) {
        leaving.computeIfAbsent(query.owner(), unused -> new HashSet<>()).add(query.name());
      }
    }
    return new OffsetGuards(leaving);
  }

  private Set<Storage> reachedFrom(Set<Storage> start) {
    Set<Storage> reached = new HashSet<>();
    Set<Storage> seen = new HashSet<>(start);
    for (Deque<Storage> open = new ArrayDeque<>(start); !open.isEmpty(); ) {
      Storage place = open.pop();
      // A member may be inherited or overridden, and so be named on any of these classes.
      Set<String> owners = closure(place.owner(), supertypes);
      owners.addAll(closure(place.owner(), subtypes));
      for (String owner : place.name().equals("<init>") ? Set.of(place.owner()) : owners) {
        reached.add(place.in(owner));
        moves.getOrDefault(place.in(owner), List.of()).stream()
            .filter(seen::add)
            .forEach(open::push);
      }
    }
    return reached;
  }

  private static Set<String> closure(String start, Map<String, List<String>> next) {
    Set<String> all = new HashSet<>(Set.of(start));
    for (Deque<String> open = new ArrayDeque<>(all); !open.isEmpty(); ) {
      next.getOrDefault(open.pop(), List.of()).stream().filter(all::add).forEach(open::push);
    }
    return all;
  }

  /** Reads the classes that may get a value from one of the places. False if none was left. */
  private boolean readUsersOf(Collection<Storage> places) throws IOException {
    Set<String> callees = new HashSet<>();
    Set<Integer> members = new HashSet<>();
    for (Storage place : places) {
      if (place.parameter() >= 0) {
        callees.add(place.owner());
      } else {
        members.add(place.name().hashCode());
      }
    }
    boolean any = false;
    for (Map.Entry<Opener, List<Unread>> classes : unread.entrySet()) {
      List<Unread> users =
          classes.getValue().stream()
              .filter(
                  one ->
                      callees.contains(one.name)
                          || IntStream.of(one.reads).anyMatch(members::contains))
              .toList();
      if (!users.isEmpty()) {
        any = true;
        classes.getValue().removeAll(new HashSet<>(users));
        try (Container container = classes.getKey().open()) {
          for (Unread user : users) {
            read(user.rewritten != null ? user.rewritten : container.read(user.entry));
          }
        }
      }
    }
    return any;
  }

  private void read(byte[] classFile) {
    try {
      Moves.in(
          new ClassScan(classFile),
          (from, to) -> moves.computeIfAbsent(from, unused -> new ArrayList<>()).add(to));
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError malformed) {
      // The JVM would not run it either.
    }
  }
}
