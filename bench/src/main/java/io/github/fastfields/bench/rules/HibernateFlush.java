package io.github.fastfields.bench.rules;

import static com.google.common.base.Preconditions.checkState;
import static io.github.fastfields.bench.Column.JDK17_C2;
import static io.github.fastfields.bench.Column.JDK25_C2;

import io.github.fastfields.bench.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Flushes a session of 1,000 entities, of which one has changed, to H2 in memory. */
@State(Scope.Thread)
public class HibernateFlush {
  private static final int ENTITIES_PER_CLASS = 500;
  private static final Logger LOG = Logger.getLogger("org.hibernate");

  private final List<Account> accounts = new ArrayList<>();
  private SessionFactory factory;
  private Session session;
  private int flushes;

  @Setup
  public void open() {
    LOG.setLevel(Level.SEVERE);
    factory =
        new Configuration()
            .addAnnotatedClass(Account.class)
            .addAnnotatedClass(Product.class)
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:flush")
            .setProperty("hibernate.hbm2ddl.auto", "create")
            .buildSessionFactory();
    session = factory.openSession();
    session.beginTransaction();
    for (int id = 0; id < ENTITIES_PER_CLASS; id++) {
      Account account = new Account();
      account.id = id;
      accounts.add(account);
      session.persist(account);
      Product product = new Product();
      product.id = id;
      session.persist(product);
    }
    session.flush();
  }

  @Benchmark
  @Row(
      value = "Hibernate 6.6.29, flush of 1,000 entities",
      rule = "reflective-field",
      columns = {JDK25_C2, JDK17_C2},
      sites = "org.hibernate.property.access.spi.GetterFieldImpl#get",
      warmup = 6)
  public void flush() {
    accounts.get(flushes++ % ENTITIES_PER_CLASS).logins++;
    session.flush();
  }

  @TearDown
  public void close() {
    long stored =
        session.createNativeQuery("select sum(logins) from Account", Long.class).getSingleResult();
    checkState(stored == flushes, "%s flushes stored %s changes", flushes, stored);
    session.getTransaction().rollback();
    session.close();
    factory.close();
  }

  /** Ten columns, mapped by field. */
  @Entity(name = "Account")
  @SuppressWarnings({"UnusedVariable", "FieldCanBeFinal"})
  public static class Account {
    @Id private long id;
    private String name = "Kari Nordmann";
    private String street = "Munkegata 1";
    private String city = "Trondheim";
    private String country = "NO";
    private int postcode = 7010;
    private int logins;
    private long balance = 125_000;
    private boolean active = true;
    private boolean verified;
  }

  /** A second class, so that Hibernate's sites meet more than one. */
  @Entity(name = "Product")
  @SuppressWarnings({"UnusedVariable", "FieldCanBeFinal"})
  public static class Product {
    @Id private long id;
    private String title = "Wool socks";
    private String brand = "Fjell";
    private String colour = "grey";
    private String category = "clothes";
    private int stock = 40;
    private int sold = 312;
    private long cents = 1999;
    private double weight = 0.12;
    private boolean listed = true;
  }
}
