import java.lang.invoke.MethodHandles
import java.util.Vector
import java.util.concurrent.Callable
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater

// rewritten: constant-handle in Counter
class Counter {
    @JvmField @Volatile var count = 0
    private val handle =
        MethodHandles.lookup().findVarHandle(Counter::class.java, "count", Int::class.javaPrimitiveType)

    fun next() = updater.incrementAndGet(this) + handle.getVolatile(this) as Int

    companion object {
        private var updater = AtomicIntegerFieldUpdater.newUpdater(Counter::class.java, "count")
    }
}

// rewritten: type-check in Checker
class Checker(private val type: Class<*>) {
    fun check(o: Any): Any {
        if (o.javaClass != type && !type.isInstance(o)) {
            throw IllegalArgumentException(type.name.trim() + o.javaClass.name)
        }
        return o
    }
}

// A subclass takes another path here.
class ExactChecker(private val type: Class<*>) {
    fun kind(o: Any) = if (o.javaClass == type) "exact" else if (type.isInstance(o)) "sub" else "other"
}

// rewritten: value-equals in Point
data class Point(val x: Int, val y: Double)

data class Named(val x: Int, val name: String)

// rewritten: lock-elision in Locals
class Locals {
    fun text(n: Int) = StringBuffer().append(n).append('!').toString()

    fun element(index: Int): String {
        val names = Vector<String>()
        names.add("one")
        return names[index]
    }
}

// rewritten: lock-coarsening in Blocks
class Blocks {
    private val lock = Any()
    private var count = 0

    fun twice(n: Int): Int {
        synchronized(lock) { count += 6 / n }
        synchronized(lock) { count++ }
        return count
    }
}

class Idioms : Callable<String> {
    private fun attempt(step: () -> Any) = runCatching(step).getOrElse { it.toString() }

    override fun call(): String {
        val counter = Counter()
        val steps = mutableListOf<Any>(counter.next(), counter.next(), Counter().next())
        for (o in listOf(Exception(), IllegalStateException(), "text")) {
            steps += attempt { Checker(Exception::class.java).check(o) }
            steps += ExactChecker(Exception::class.java).kind(o)
        }
        val values = listOf(Point(1, 0.0), Point(1, -0.0), Point(2, Double.NaN), Named(1, "a"), null)
        values.forEach { one -> values.forEach { steps += one == (if (it is Point) it.copy() else it) } }
        for (n in 0..1) {
            steps += attempt { Locals().text(n) + Locals().element(n) }
            steps += attempt { Blocks().twice(n) }
        }
        return steps.toString()
    }
}
