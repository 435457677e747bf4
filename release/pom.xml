<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.fastfields</groupId>
    <artifactId>fastfields-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>fastfields-release</artifactId>
  <packaging>pom</packaging>
  <description>With the profile release, puts the downloads beside the repository in target/release.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.fastfields</groupId>
      <artifactId>fastfields-agent</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>downloads</id>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <property name="jar" value="${fastfields.release}/fastfields.jar"/>
                    <copy file="${io.github.fastfields:fastfields-agent:jar}" tofile="${jar}" overwrite="true"/>
                    <checksum file="${jar}" algorithm="SHA-256" fileext=".sha256" format="MD5SUM" forceOverwrite="true"/>
                    <unzip src="${jar}" dest="${fastfields.release}/notices">
                      <patternset includes="META-INF/licenses/*"/>
                      <flattenmapper/>
                    </unzip>
                    <copy file="${project.basedir}/../CHANGELOG.md" todir="${fastfields.release}" overwrite="true"/>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
