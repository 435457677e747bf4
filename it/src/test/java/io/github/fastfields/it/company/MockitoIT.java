package io.github.fastfields.it.company;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.subject.Ledger;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.Mockito;

/** Mockito's inline mocks retransform a class, which must stay rewritten and keep its members. */
@Tag("long")
class MockitoIT {
  @TempDir Path folder;

  @SuppressWarnings("DirectInvocationOnMock") // What the mock answers is the point.
  static final class Mocks {
    public static void main(String[] arguments) {
      Ledger madeBefore = new Ledger();
      Ledger mock = Mockito.mock(Ledger.class);
      Mockito.when(mock.balance()).thenReturn(7L);
      System.out.println("mock " + mock.balance() + " of " + mock.getClass().getSimpleName());

      Ledger spy = Mockito.spy(new Ledger());
      System.out.println(spy.get());
      Mockito.verify(spy).book(99);

      System.out.println(madeBefore.get());
      Mockito.clearAllCaches();
      System.out.println(new Ledger().get());
    }
  }

  @ParameterizedTest
  @CsvSource({"JDK_17, true", "JDK_25, true", "JDK_25, false"})
  void mocksAndSpiesOfARewrittenClassWork(Jdk jdk, boolean mockitoFirst) throws Exception {
    String mockito = "-javaagent:" + Jvm.jars("mockito-core").get(0);
    // Mockito appends to the boot class path, which with sharing on prints a warning.
    Jvm jvm = Jvm.on(jdk).flags("-Xshare:off", "-XX:TieredStopAtLevel=1");
    if (mockitoFirst) {
      Shops.strictly(jvm.flags(mockito), folder);
    } else {
      Shops.strictly(jvm, folder).flags(mockito);
    }

    String printed = jvm.libraries("byte-buddy", "objenesis").run(Mocks.class).silently();

    assertThat(printed).isEqualTo("mock 7 of Ledger\n" + (Ledger.SUMMARY + "\n").repeat(3));
    Shops.assertRewritten(folder);
  }
}
