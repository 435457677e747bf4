package io.github.fastfields.bench.rules;

import static com.google.common.base.Preconditions.checkState;
import static io.github.fastfields.bench.Column.JDK17_C2;
import static io.github.fastfields.bench.Column.JDK25_C2;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.module.blackbird.BlackbirdModule;
import com.google.gson.Gson;
import com.google.gson.JsonParser;
import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Writes an order with its customer and five lines as JSON: 3 classes, 18 fields, 38 values. */
@State(Scope.Thread)
public class JsonWriting {
  private final Order order = new Order();
  private final Gson gson = new Gson();
  private final ObjectMapper byFields =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.GETTER, Visibility.NONE)
          .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);
  private final ObjectMapper byGetters =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.FIELD, Visibility.NONE)
          .registerModule(new BlackbirdModule());

  @Setup
  public void fill() throws JsonProcessingException {
    for (int i = 1; i <= 5; i++) {
      order.lines.add(new Line(i));
    }
    for (ObjectMapper mapper : List.of(byFields, byGetters)) {
      String json = mapper.writeValueAsString(order);
      checkState(JsonParser.parseString(json).equals(gson.toJsonTree(order)), "wrote %s", json);
    }
  }

  @Benchmark
  @Row(
      value = "Gson 2.15.0, `toJson`",
      rule = "reflective-field",
      columns = {JDK25_C2, JDK17_C2},
      sites = "com.google.gson.internal.bind.ReflectiveTypeAdapterFactory#write",
      warmup = 3)
  public String gson() {
    return gson.toJson(order);
  }

  @Benchmark
  @Row(
      value = "Jackson 2.19.2, `writeValueAsBytes` on public fields",
      rule = "reflective-field",
      columns = {JDK25_C2, JDK17_C2},
      sites = "com.fasterxml.jackson.databind.ser.BeanPropertyWriter#serializeAsField",
      warmup = 3,
      beside = @Beside(value = "Blackbird, through getters", method = "blackbird"))
  public byte[] jackson() throws JsonProcessingException {
    return byFields.writeValueAsBytes(order);
  }

  @Benchmark
  public byte[] blackbird() throws JsonProcessingException {
    return byGetters.writeValueAsBytes(order);
  }

  /** The root. */
  public static final class Order {
    public long id = 4_000_000_123L;
    public String status = "shipped";
    public String currency = "NOK";
    public int priority = 2;
    public boolean paid = true;
    public Customer customer = new Customer();
    public List<Line> lines = new ArrayList<>();

    public long getId() {
      return id;
    }

    public String getStatus() {
      return status;
    }

    public String getCurrency() {
      return currency;
    }

    public int getPriority() {
      return priority;
    }

    public boolean isPaid() {
      return paid;
    }

    public Customer getCustomer() {
      return customer;
    }

    public List<Line> getLines() {
      return lines;
    }
  }

  /** Who ordered. */
  public static final class Customer {
    public int id = 70_412;
    public String name = "Kari Nordmann";
    public String city = "Trondheim";
    public int postcode = 7010;
    public String country = "NO";
    public boolean member = true;

    public int getId() {
      return id;
    }

    public String getName() {
      return name;
    }

    public String getCity() {
      return city;
    }

    public int getPostcode() {
      return postcode;
    }

    public String getCountry() {
      return country;
    }

    public boolean isMember() {
      return member;
    }
  }

  /** One article. */
  public static final class Line {
    public int position;
    public String article;
    public int count;
    public long cents;
    public boolean gift;

    Line(int number) {
      position = number;
      article = "A-10" + number;
      count = 2 * number;
      cents = 1999L * number;
      gift = number % 2 == 0;
    }

    public int getPosition() {
      return position;
    }

    public String getArticle() {
      return article;
    }

    public int getCount() {
      return count;
    }

    public long getCents() {
      return cents;
    }

    public boolean isGift() {
      return gift;
    }
  }
}
