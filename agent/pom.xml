<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.fastfields</groupId>
    <artifactId>fastfields-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>fastfields-agent</artifactId>
  <description>fastfields.jar: the Java agent and the command line.</description>

  <properties>
    <second.asm>io/github/fastfields/runtime/asm/**</second.asm>
    <!-- EngineTest needs a JVM that has C2. -->
    <argLine/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.fastfields</groupId>
      <artifactId>fastfields-offline</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy-agent</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>fastfields</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>**/Embedded.java</exclude>
                <exclude>**/FastFields.java</exclude>
                <exclude>**/JarMain.java</exclude>
                <exclude>**/Premain.java</exclude>
              </excludes>
            </configuration>
          </execution>
          <!-- The entry points, which an old JVM must be able to load. -->
          <execution>
            <id>java8</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <implicit>none</implicit>
              <includes>
                <include>**/Embedded.java</include>
                <include>**/FastFields.java</include>
                <include>**/JarMain.java</include>
                <include>**/Premain.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Main-Class>io.github.fastfields.cli.JarMain</Main-Class>
              <Premain-Class>io.github.fastfields.agent.Premain</Premain-Class>
              <Agent-Class>io.github.fastfields.agent.Premain</Agent-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
              <Automatic-Module-Name>io.github.fastfields.agent</Automatic-Module-Name>
              <Implementation-Version>${project.version}</Implementation-Version>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <minimizeJar>true</minimizeJar>
              <relocations>
                <!-- The agent's loader reads classes by entry name, and knows nothing of versions. -->
                <relocation>
                  <pattern>META-INF/versions/22/io/github/fastfields/</pattern>
                  <shadedPattern>io/github/fastfields/</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>io.github.fastfields.shaded.asm</shadedPattern>
                </relocation>
                <!-- The runtime has an ASM of its own, and the agent should load only one. -->
                <relocation>
                  <pattern>io.github.fastfields.runtime.asm</pattern>
                  <shadedPattern>io.github.fastfields.shaded.asm</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.gson</pattern>
                  <shadedPattern>io.github.fastfields.shaded.gson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>net.bytebuddy</pattern>
                  <shadedPattern>io.github.fastfields.shaded.bytebuddy</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons</pattern>
                  <shadedPattern>io.github.fastfields.shaded.commons</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli</pattern>
                  <shadedPattern>io.github.fastfields.shaded.picocli</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/versions/9/**</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>${second.asm}</exclude>
                    <exclude>META-INF/proguard/**</exclude>
                    <!-- Byte Buddy's licence, which at the root would seem to be the whole jar's. -->
                    <exclude>META-INF/LICENSE</exclude>
                    <!-- For attaching through JNA, which is not included. -->
                    <exclude>win32-*/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>*commons*:*</artifact>
                  <excludes>
                    <!-- META-INF/licenses has these. -->
                    <exclude>META-INF/*.txt</exclude>
                  </excludes>
                </filter>
                <!-- Minimising must leave these whole, since some of their classes are loaded by name. -->
                <filter>
                  <artifact>io.github.fastfields:*</artifact>
                  <includes>
                    <include>**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>net.bytebuddy:*</artifact>
                  <includes>
                    <include>**</include>
                  </includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>checks</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>java8</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} ${nullaway.options}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- JaCoCo knows a class by its checksum, which relocation would change. -->
    <profile>
      <id>coverage</id>
      <properties>
        <second.asm>kept</second.asm>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <executions>
              <execution>
                <configuration>
                  <relocations combine.self="override">
                    <relocation>
                      <pattern>META-INF/versions/22/io/github/fastfields/</pattern>
                      <shadedPattern>io/github/fastfields/</shadedPattern>
                    </relocation>
                  </relocations>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
