package io.github.fastfields.it.layout;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static io.github.fastfields.it.layout.ProductPackage.PREFIX;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The packages are as their package-info files say. */
class LayeringIT {
  private static final String EACH_PACKAGE = "io.github.fastfields.it.layout.ProductPackage#all";

  /** What runs while a class loads, where linking an invokedynamic is slow and can recurse. */
  private static final String[] TRANSFORMERS_PATH = {
    PREFIX + "transformers..",
    PREFIX + "runtime.abi",
    PREFIX + "agent.host",
    PREFIX + "agent.transform",
    PREFIX + "report.text"
  };

  private static final String BUILD_TIME_ONLY = PREFIX + "transformers.rules.unsafe.contained";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              ProductPackage.MODULES.stream()
                  .map(module -> module.resolve("target/classes"))
                  .toList());

  @ParameterizedTest
  @MethodSource(EACH_PACKAGE)
  void aPackageDependsOnlyOnWhatItStates(ProductPackage each) throws IOException {
    List<String> allowed = new ArrayList<>(each.statedDependencies());
    allowed.add(each.name());

    noClasses()
        .that()
        .resideInAPackage(each.name())
        .should()
        .dependOnClassesThat(
            resideInAPackage(PREFIX + ".")
                .and(not(resideInAnyPackage(allowed.toArray(String[]::new)))))
        .check(PRODUCT);
  }

  @ParameterizedTest
  @MethodSource(EACH_PACKAGE)
  void aPackageIsSmall(ProductPackage each) {
    assertThat(each.files()).hasSizeLessThanOrEqualTo(20);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching(PREFIX + "(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void noClassNameIsUsedTwice() {
    Map<String, List<String>> byName =
        PRODUCT.stream()
            .filter(type -> !type.isAnonymousClass() && !type.getSimpleName().endsWith("-info"))
            .collect(groupingBy(JavaClass::getSimpleName, mapping(JavaClass::getName, toList())));

    assertThat(byName.values().stream().filter(names -> names.size() > 1)).isEmpty();
  }

  @Test
  void theTransformersPathHasNoLambdaOrOtherInvokedynamic() {
    classes()
        .that()
        .resideInAnyPackage(TRANSFORMERS_PATH)
        .and()
        .resideOutsideOfPackage(BUILD_TIME_ONLY)
        .should(new NoIndy())
        .check(PRODUCT);
  }

  private static final class NoIndy extends ArchCondition<JavaClass> {
    NoIndy() {
      super("have no invokedynamic");
    }

    @Override
    public void check(JavaClass type, ConditionEvents events) {
      for (MethodNode method : parse(type).methods) {
        for (var instruction : method.instructions) {
          // The compiler gives every record such an equals, hashCode and toString, used or not.
          if (instruction instanceof InvokeDynamicInsnNode call
              && !call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
            String place = type.getName() + "." + method.name;
            events.add(SimpleConditionEvent.violated(type, place + " uses " + call.bsm.getOwner()));
          }
        }
      }
    }

    private static ClassNode parse(JavaClass type) {
      try (InputStream in = type.getSource().orElseThrow().getUri().toURL().openStream()) {
        ClassNode node = new ClassNode();
        new ClassReader(in).accept(node, 0);
        return node;
      } catch (IOException problem) {
        throw new UncheckedIOException(problem);
      }
    }
  }
}
