package io.github.fastfields.it.agent.programs;

import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** As an agent, it notes each system property that is read. As a program, it prints their names. */
public final class PropertyReads extends Properties {
  private static final long serialVersionUID = 1;
  private static final Set<String> READ = ConcurrentHashMap.newKeySet();

  /** Its class has a site, so the rules have run by the time that it does. */
  public static final class Program {
    @SuppressWarnings("UnusedVariable")
    private volatile int count;

    int next(sun.misc.Unsafe unsafe) throws NoSuchFieldException {
      return unsafe.getAndAddInt(
          this, unsafe.objectFieldOffset(Program.class.getDeclaredField("count")), 1);
    }

    public static void main(String[] args) {
      System.out.println(String.join("\n", READ.toArray(new String[0])));
    }
  }

  /** Takes the name of a class to load. */
  public static void premain(String options) throws ClassNotFoundException {
    PropertyReads noting = new PropertyReads();
    noting.putAll(System.getProperties());
    System.setProperties(noting);
    Class.forName(options);
  }

  @Override
  public String getProperty(String key) {
    READ.add(key);
    return super.getProperty(key);
  }
}
