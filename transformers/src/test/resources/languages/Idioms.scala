import java.util.concurrent.Callable
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater
import scala.util.Try

// rewritten: constant-handle in Counter
final class Counter:
  @volatile private var count: Int = 0
  private val updater = AtomicIntegerFieldUpdater.newUpdater(classOf[Counter], "count")

  def next(): Int = updater.incrementAndGet(this) + count

// rewritten: type-check in Checker
final class Checker(expected: Class[?]):
  def check(o: AnyRef): AnyRef =
    if o.getClass != expected && !expected.isInstance(o) then
      throw new IllegalArgumentException(expected.getName.trim + o.getClass.getName)
    o

// A subclass takes another path here.
final class ExactChecker(expected: Class[?]):
  def kind(o: AnyRef): String =
    if o.getClass == expected then "exact" else if expected.isInstance(o) then "sub" else "other"

final case class Point(x: Int, y: Double)

// rewritten: lock-elision in Locals
final class Locals:
  def text(n: Int): String = new StringBuffer().append(n).append('!').toString

  def element(index: Int): String =
    val names = new java.util.Vector[String]()
    names.add("one")
    names.get(index)

// rewritten: lock-coarsening in Blocks
final class Blocks:
  private val lock = new Object
  private var count = 0

  def twice(n: Int): Int =
    lock.synchronized { count += 6 / n }
    lock.synchronized { count += 1 }
    count

final class Idioms extends Callable[String]:
  def call(): String =
    val counter = Counter()
    val counts = List(counter.next(), counter.next(), Counter().next())
    val checks = List(new Exception, new IllegalStateException, "text").map: o =>
      (Try(Checker(classOf[Exception]).check(o)), ExactChecker(classOf[Exception]).kind(o))
    val points = List(Point(1, 0.0), Point(1, -0.0), Point(2, Double.NaN))
    val equal = for one <- points; other <- points yield one == other.copy()
    val locks = (0 to 1).map(n => (Try(Locals().text(n) + Locals().element(n)), Try(Blocks().twice(n))))
    List(counts, checks, equal, locks).toString
