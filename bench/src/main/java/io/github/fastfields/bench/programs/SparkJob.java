package io.github.fastfields.bench.programs;

import java.io.IOException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A sort-merge join and an aggregation in Spark SQL's local mode, with its pages off the heap. */
public final class SparkJob {
  private static final long ORDERS = 3_000_000;

  private static final String QUERY =
      """
      select count(*), sum(orders), sum(total) from (
        select region, sku, count(*) orders, sum(id) total
        from (select id, id * 7919 %% 1000 customer, concat('sku-', id %% 313) sku from range(%d))
        join (select id customer, concat('region-', id %% 3) region from range(1000)) using (customer)
        group by region, sku)"""
          .formatted(ORDERS);

  private SparkJob() {}

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "ERROR")
            .config("spark.sql.shuffle.partitions", 4)
            .config("spark.sql.autoBroadcastJoinThreshold", -1)
            .config("spark.memory.offHeap.enabled", true)
            .config("spark.memory.offHeap.size", "512m")
            .getOrCreate()) {
      Row answer = spark.sql(QUERY).first();
      if (answer.getLong(0) != 3 * 313
          || answer.getLong(1) != ORDERS
          || answer.getLong(2) != ORDERS * (ORDERS - 1) / 2) {
        throw new IllegalStateException("wrong answer: " + answer);
      }
    }
  }
}
