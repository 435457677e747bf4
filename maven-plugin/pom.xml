<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.fastfields</groupId>
    <artifactId>fastfields-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>fastfields-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>

  <name>fastfields Maven plugin</name>
  <description>Runs fastfields in a Maven build.</description>

  <prerequisites>
    <maven>3.8.1</maven>
  </prerequisites>

  <properties>
    <maven-api.version>3.8.7</maven-api.version>
    <plugin-tools.version>3.15.1</plugin-tools.version>
    <!-- The test builds of the quick loop. The profile "long" runs them all. -->
    <invoker.builds>every-goal</invoker.builds>
    <invoker.skip>${skipTests}</invoker.skip>
    <invoker.streamLogsOnFailures>true</invoker.streamLogsOnFailures>
  </properties>

  <dependencies>
    <!--
      fastfields.jar, which has the whole engine. A second, unshaded copy of the same classes must not
      be added: Maven's releases differ in which of the two they would put first.
    -->
    <dependency>
      <groupId>io.github.fastfields</groupId>
      <artifactId>fastfields-agent</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven-api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>fastfields</goalPrefix>
          <helpPackageName>io.github.fastfields.maven</helpPackageName>
          <extractors>
            <extractor>java-annotations</extractor>
          </extractors>
          <!-- No goal inherits from a dependency, whose Java 22 classes need not be read. -->
          <mojoDependencies>
            <mojoDependency>org.apache.maven:maven-plugin-api</mojoDependency>
          </mojoDependencies>
        </configuration>
        <executions>
          <execution>
            <id>help</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <version>3.9.1</version>
        <configuration>
          <!-- The space is part of the test. -->
          <cloneProjectsTo>${project.build.directory}/test builds</cloneProjectsTo>
          <localRepositoryPath>${project.build.directory}/test-repository</localRepositoryPath>
          <settingsFile>src/it/settings.xml</settingsFile>
          <showVersion>true</showVersion>
          <cloneAllFiles>true</cloneAllFiles>
          <mergeUserSettings>true</mergeUserSettings>
          <pomIncludes>
            <pomInclude>${invoker.builds}/pom.xml</pomInclude>
          </pomIncludes>
          <pomExcludes>
            <pomExclude>parent/pom.xml</pomExclude>
          </pomExcludes>
          <mavenOpts>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</mavenOpts>
          <properties>
            <!-- Newer Mavens would fetch an index of each repository's contents. -->
            <aether.remoteRepositoryFilter.prefixes>false</aether.remoteRepositoryFilter.prefixes>
          </properties>
          <scriptVariables>
            <jdks>${fastfields.jdks}</jdks>
            <version>${project.version}</version>
          </scriptVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>long</id>
      <properties>
        <invoker.builds>*</invoker.builds>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>unpack-mavens</id>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>unpack</goal>
                </goals>
                <configuration>
                  <skip>${invoker.skip}</skip>
                  <outputDirectory>${project.build.directory}</outputDirectory>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.apache.maven</groupId>
                      <artifactId>apache-maven</artifactId>
                      <version>3.8.1</version>
                      <classifier>bin</classifier>
                      <type>zip</type>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.maven</groupId>
                      <artifactId>apache-maven</artifactId>
                      <version>3.10.0</version>
                      <classifier>bin</classifier>
                      <type>zip</type>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.maven</groupId>
                      <artifactId>apache-maven</artifactId>
                      <version>4.0.0-rc-5</version>
                      <classifier>bin</classifier>
                      <type>zip</type>
                    </artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-invoker-plugin</artifactId>
            <executions>
              <execution>
                <id>maven-3.8</id>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <mavenHome>${project.build.directory}/apache-maven-3.8.1</mavenHome>
                  <cloneProjectsTo>${project.build.directory}/test builds on Maven 3.8</cloneProjectsTo>
                  <pomIncludes>every-goal/pom.xml</pomIncludes>
                </configuration>
              </execution>
              <execution>
                <id>maven-3.10</id>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <mavenHome>${project.build.directory}/apache-maven-3.10.0</mavenHome>
                  <cloneProjectsTo>${project.build.directory}/test builds on Maven 3.10</cloneProjectsTo>
                  <pomIncludes>every-goal/pom.xml</pomIncludes>
                </configuration>
              </execution>
              <execution>
                <id>maven-4</id>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <mavenHome>${project.build.directory}/apache-maven-4.0.0-rc-5</mavenHome>
                  <cloneProjectsTo>${project.build.directory}/test builds on Maven 4</cloneProjectsTo>
                  <pomIncludes>every-goal/pom.xml</pomIncludes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
