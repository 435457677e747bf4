<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.fastfields</groupId>
    <artifactId>fastfields-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fastfields-offline</artifactId>
  <description>Scans, rewrites and checks folders and archives.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.fastfields</groupId>
      <artifactId>fastfields-report</artifactId>
    </dependency>
  </dependencies>
</project>
