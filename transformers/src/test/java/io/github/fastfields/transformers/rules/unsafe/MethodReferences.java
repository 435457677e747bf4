package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.testing.Unsafes.UNSAFE;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToIntBiFunction;
import sun.misc.Unsafe;

final class MethodReferences implements Callable<List<Object>> {
  interface Reader {
    int read(Unsafe unsafe, Object base, long offset);
  }

  @Override
  public List<Object> call() {
    int[] array = {7};
    long first = Unsafe.ARRAY_INT_BASE_OFFSET; // unsafe: linked
    ToIntBiFunction<Object, Long> bound = UNSAFE::getInt; // unsafe: linked
    Reader unbound = Unsafe::getIntVolatile; // unsafe: linked
    return List.of(bound.applyAsInt(array, first), unbound.read(UNSAFE, array, first));
  }
}
