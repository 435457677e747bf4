package io.github.fastfields.runtime.codegen;

import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.place.Route;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * A route in one site's generated code.
 *
 * @param call the call of Unsafe that this site makes, if the route is one
 * @param counter where to count last resorts, if anybody will read it
 */
public record HotRoute(Route route, @Nullable OriginalCall call, @Nullable LongAdder counter) {}
