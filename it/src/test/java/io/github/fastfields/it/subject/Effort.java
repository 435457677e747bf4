package io.github.fastfields.it.subject;

import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Makes the tests that search for faults search longer: {@code -Deffort=50}, say. */
public final class Effort implements AroundPropertyHook {
  public static final int FACTOR = Integer.getInteger("effort", 1);

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) throws Throwable {
    context.attributes().setTries(context.attributes().tries().orElseThrow() * FACTOR);
    return property.execute();
  }
}
