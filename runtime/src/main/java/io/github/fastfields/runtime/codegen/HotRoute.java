package io.github.fastfields.runtime.codegen;

import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.place.Route;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * A route in one site's generated code.
 *
 * @param lastResort the call that this site may make, if the route is a last resort
 * @param counter where to count those calls, if anybody will read it
 */
public record HotRoute(
    Route route, @Nullable OriginalCall lastResort, @Nullable LongAdder counter) {}
