<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.fastfields</groupId>
    <artifactId>fastfields-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>fastfields-offline</artifactId>
  <description>Scans, rewrites and checks folders and archives.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.fastfields</groupId>
      <artifactId>fastfields-report</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.fastfields</groupId>
      <artifactId>fastfields-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
      <exclusions>
        <!-- Only its compressors for other formats use this. -->
        <exclusion>
          <groupId>commons-codec</groupId>
          <artifactId>commons-codec</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-loader</artifactId>
      <version>3.5.16</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <!-- A build that stops before the package phase has only the runtime's classes, and packs those. -->
          <execution>
            <id>embed-runtime</id>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="runtime" value="${io.github.fastfields:fastfields-runtime:jar}"/>
                <property name="embedded" value="${project.build.outputDirectory}/io/github/fastfields/offline/runtime.bin"/>
                <available property="unpacked" file="${runtime}" type="dir"/>
                <delete file="${embedded}" quiet="true"/>
                <copy xmlns:unless="ant:unless" unless:set="unpacked" file="${runtime}" tofile="${embedded}"/>
                <jar xmlns:if="ant:if" if:set="unpacked" basedir="${runtime}" destfile="${embedded}">
                  <manifest>
                    <attribute name="Multi-Release" value="true"/>
                  </manifest>
                </jar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
