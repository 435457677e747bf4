package io.github.fastfields.it.oracle;

import io.github.fastfields.it.subject.TheUnsafe;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.text.NumberFormat;
import java.time.ZoneId;
import java.util.Locale;
import java.util.concurrent.ForkJoinPool;
import java.util.logging.LogManager;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;

/** Sets properties that the JDK reads once, as programs do first thing, and shows their effect. */
@SuppressWarnings("removal")
public final class PropertiesProgram {
  private static final long STATE = TheUnsafe.offsetOf(PropertiesProgram.class, "state");

  private volatile int state;

  /** Its initialisation marks the start of {@code main} in the JVM's log. */
  static final class Started {
    static final Object MARK = new Object();
  }

  public static final class OwnLogManager extends LogManager {}

  public static final class OwnBuilder extends MBeanServerBuilder {
    @Override
    public MBeanServer newMBeanServer(String domain, MBeanServer outer, MBeanServerDelegate own) {
      return super.newMBeanServer("own", outer, own);
    }
  }

  private PropertiesProgram() {}

  public static void main(String[] arguments) {
    PropertiesProgram program = new PropertiesProgram();
    // A library's initialiser may use Unsafe before the properties are set.
    TheUnsafe.UNSAFE.getAndAddInt(program, STATE, 1);
    System.out.println((Started.MARK != null) + " " + program.state);

    System.setProperty("java.net.preferIPv4Stack", "true");
    System.setProperty("java.net.preferIPv6Addresses", "true");
    System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
    System.setProperty("user.timezone", "Asia/Tokyo");
    System.setProperty("java.locale.providers", "SPI");
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "37");
    System.setProperty("javax.management.builder.initial", OwnBuilder.class.getName());

    System.out.println("networking " + InetAddress.getLoopbackAddress());
    System.out.println("logging " + LogManager.getLogManager().getClass().getSimpleName());
    System.out.println("time zone " + ZoneId.systemDefault());
    System.out.println("locale " + NumberFormat.getInstance(Locale.GERMANY).format(1234.5));
    System.out.println("common pool " + ForkJoinPool.getCommonPoolParallelism());
    System.out.println("JMX " + ManagementFactory.getPlatformMBeanServer().getDefaultDomain());
  }
}
