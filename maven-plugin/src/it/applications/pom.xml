<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>applications</artifactId>
  <packaging>pom</packaging>
  <modules>
    <module>core</module>
    <module>shaded</module>
    <module>embedded</module>
    <module>boot</module>
    <module>assembled</module>
    <module>web</module>
  </modules>
  <properties>
    <sources>${project.basedir}/src/main/java</sources>
  </properties>
</project>
