package io.github.fastfields.transformers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.fastfields.transformers.OptionText.Setting;
import io.github.fastfields.transformers.model.RuleId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionTextTest {
  private static final List<String> OWN = List.of("report=FILE", "verbose=true");

  @Test
  void aCommaThatNoKeyFollowsBelongsToTheValue() {
    OptionText text =
        OptionText.parse(
            "rules=unsafe,fence, report = a,b/c=d.txt,excludes=x.*,excludes=y/*,", OWN);

    assertThat(text.shared().rules()).containsExactly(RuleId.UNSAFE, RuleId.FENCE);
    assertThat(text.shared().filter().excludes()).containsExactly("x.*", "y.*");
    assertThat(text.settings()).hasSize(4).contains(new Setting("report", "a,b/c=d.txt"));
  }

  @Test
  void noTextMeansTheDefaults() {
    assertThat(OptionText.parse("", OWN)).isEqualTo(new OptionText(Options.DEFAULT, List.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "reprot=a, unknown option 'reprot'",
    "report=, needs a value",
    "verbose, needs a value"
  })
  void aMistakeIsNamedWithWhatIsValid(String text, String cause) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> OptionText.parse(text, OWN))
        .withMessageContainingAll(cause, "report=FILE", "rules=a:b");
  }

  @Test
  void aSwitchIsTrueOrFalseInAnyCase() {
    assertThat(new Setting("verbose", "TRUE").isTrue()).isTrue();
    assertThat(new Setting("verbose", "false").isTrue()).isFalse();
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(new Setting("verbose", "yes")::isTrue)
        .withMessage("verbose must be true or false, not 'yes'");
  }
}
