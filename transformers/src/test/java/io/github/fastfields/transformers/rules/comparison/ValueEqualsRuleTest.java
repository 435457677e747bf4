package io.github.fastfields.transformers.rules.comparison;

import static io.github.fastfields.transformers.model.RuleId.TYPE_CHECK;
import static io.github.fastfields.transformers.model.RuleId.VALUE_EQUALS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueEqualsRuleTest {
  private final Rewritten rewritten =
      Rewritten.of(Values.class, Target.SELF_CONTAINED, TYPE_CHECK, VALUE_EQUALS);

  @Test
  void rewritesTheMarkedSitesOnce() throws Exception {
    Listing.assertSettled(rewritten.assertSameBehaviourAndMarkedSites(VALUE_EQUALS), VALUE_EQUALS);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {Values.Small.class, Values.Wide.class, Values.Idea.class, Values.Eclipse.class})
  void noBranchFollowsTheFirstField(Class<?> type) {
    List<String> code = Listing.of(rewritten, type, "equals");
    assertThat(code.subList(code.indexOf("GETFIELD"), code.lastIndexOf("GETFIELD")))
        .isNotEmpty()
        .noneMatch(opcode -> opcode.startsWith("IF"));
  }
}
