package example;

public class Main {
  public static void main(String[] arguments) {
    Orders.print();
  }
}
