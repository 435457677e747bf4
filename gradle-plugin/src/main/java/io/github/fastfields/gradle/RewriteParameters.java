package io.github.fastfields.gradle;

import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;

/** What to rewrite and how. A task that is not given a value takes the extension's. */
public interface RewriteParameters {
  /** The rules to apply: their names, "default" or "all". Without any, the default rules. */
  @Input
  ListProperty<String> getRules();

  /** The names of the classes to rewrite, with the wildcards * and ?. Without any, all classes. */
  @Input
  ListProperty<String> getIncludes();

  /** The names of the classes to leave alone, with the wildcards * and ?. */
  @Input
  ListProperty<String> getExcludes();

  /** Rewrites, or judges, only what needs no runtime: the output names JDK types alone. */
  @Input
  Property<Boolean> getSelfContained();

  /** Exports jdk.internal.misc to the class path, so that the runtime has real offsets. */
  @Input
  Property<Boolean> getUseInternalApi();

  /** Rewrites a signed jar and removes its signature. Otherwise it is left as it is. */
  @Input
  Property<Boolean> getDropSignatures();
}
