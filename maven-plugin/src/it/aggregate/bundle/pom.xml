<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>aggregate</artifactId>
    <version>1</version>
  </parent>
  <artifactId>bundle</artifactId>
  <dependencies>
    <dependency>
      <groupId>org.jctools</groupId>
      <artifactId>jctools-core</artifactId>
      <version>4.0.5</version>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <!-- With an extension, a module loads every plugin in a class realm of its own. -->
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <version>5.1.9</version>
        <extensions>true</extensions>
      </plugin>
    </plugins>
  </build>
</project>
