import groovy.transform.CompileStatic
import groovy.transform.EqualsAndHashCode
import java.util.concurrent.Callable
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater

// rewritten: constant-handle in Counter
@CompileStatic
class Counter {
    private static AtomicIntegerFieldUpdater<Counter> updater = AtomicIntegerFieldUpdater.newUpdater(Counter, 'count')
    public volatile int count

    int next() { updater.incrementAndGet(this) }
}

// Dynamic calls hide the idioms, and every class compares getClass() to find its metaclass.
class Checker {
    final Class type

    Checker(Class type) { this.type = type }

    def check(o) {
        if (o.getClass() != type && !type.isInstance(o)) {
            throw new IllegalArgumentException(type.name + o.getClass().name)
        }
        o
    }
}

@CompileStatic
@EqualsAndHashCode
class Point {
    int x
    double y
}

// rewritten: lock-elision in Locals
@CompileStatic
class Locals {
    String text(int n) { new StringBuffer().append(n).append('!').toString() }

    String element(int index) {
        Vector<String> names = new Vector<>()
        names.add('one')
        names.get(index)
    }
}

// rewritten: lock-coarsening in Blocks
@CompileStatic
class Blocks {
    private final Object lock = new Object()
    private int count

    int twice(int n) {
        synchronized (lock) { count += 6 % n }
        synchronized (lock) { count++ }
        count
    }
}

class Idioms implements Callable<String> {
    private static attempt(Closure step) {
        try {
            step()
        } catch (RuntimeException thrown) {
            thrown
        }
    }

    String call() {
        def counter = new Counter()
        def steps = [counter.next(), counter.next()]
        [new Exception(), new IllegalStateException(), 'text'].each { o ->
            steps << attempt { new Checker(Exception).check(o) }
        }
        steps << (new Point(x: 1, y: 2) == new Point(x: 1, y: 2)) << (new Point(x: 1) == new Point(x: 2))
        (0..1).each { int n ->
            steps << attempt { new Locals().text(n) + new Locals().element(n) }
            steps << attempt { new Blocks().twice(n) }
        }
        steps.toString()
    }
}
