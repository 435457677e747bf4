<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.github.fastfields</groupId>
  <artifactId>fastfields-parent</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>

  <name>fastfields</name>
  <description>Moves bytecode from sun.misc.Unsafe to supported API, as it loads or at build time.</description>

  <modules>
    <module>runtime</module>
    <module>transformers</module>
    <module>report</module>
    <module>offline</module>
    <module>agent</module>
    <module>maven-plugin</module>
    <module>gradle-plugin</module>
    <module>gradle-plugin/marker</module>
    <module>byte-buddy-plugin</module>
    <module>release</module>
    <module>it</module>
    <module>bench</module>
    <module>demo</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>
    <javadoc.onClassPath>true</javadoc.onClassPath>
    <!-- Every JDK found on this machine. The integration tests pick theirs from it. -->
    <fastfields.jdks>${maven.multiModuleProjectDirectory}/runtime/target/jdks.xml</fastfields.jdks>
    <!-- For the JDK that runs the unit tests of linked calls. It can refuse Unsafe. -->
    <newer-jdk.flags>--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</newer-jdk.flags>
    <fastfields.release>${maven.multiModuleProjectDirectory}/target/release</fastfields.release>
    <!-- Test JVMs end before C2 would repay its work. The coverage profile adds its agent here. -->
    <argLine>-XX:TieredStopAtLevel=1</argLine>
    <excludedGroups>long</excludedGroups>
    <skipTests>false</skipTests>
    <!-- Failsafe does not read skipTests. -->
    <skipITs>${skipTests}</skipITs>
    <asm.version>9.11.1</asm.version>
    <junit.release>14.5</junit.release>
    <jacoco.version>0.8.16</jacoco.version>
    <byte-buddy.version>1.18.17</byte-buddy.version>
    <errorprone.options>-XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/generated-.*</errorprone.options>
    <nullaway.options>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.github.fastfields</nullaway.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.fastfields</groupId>
        <artifactId>fastfields-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.fastfields</groupId>
        <artifactId>fastfields-transformers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.fastfields</groupId>
        <artifactId>fastfields-report</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.fastfields</groupId>
        <artifactId>fastfields-offline</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.fastfields</groupId>
        <artifactId>fastfields-agent</artifactId>
        <version>${project.version}</version>
      </dependency>
      <!-- No BOM is imported: a build that uses our plugins would have to fetch it. -->
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm</artifactId>
        <version>${asm.version}</version>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm-analysis</artifactId>
        <version>${asm.version}</version>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm-commons</artifactId>
        <version>${asm.version}</version>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm-tree</artifactId>
        <version>${asm.version}</version>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm-util</artifactId>
        <version>${asm.version}</version>
      </dependency>
      <dependency>
        <groupId>org.junit.jupiter</groupId>
        <artifactId>junit-jupiter</artifactId>
        <version>5.${junit.release}</version>
      </dependency>
      <dependency>
        <groupId>org.junit.platform</groupId>
        <artifactId>junit-platform-commons</artifactId>
        <version>1.${junit.release}</version>
      </dependency>
      <dependency>
        <groupId>org.junit.platform</groupId>
        <artifactId>junit-platform-engine</artifactId>
        <version>1.${junit.release}</version>
      </dependency>
      <dependency>
        <groupId>org.junit.platform</groupId>
        <artifactId>junit-platform-launcher</artifactId>
        <version>1.${junit.release}</version>
      </dependency>
      <dependency>
        <groupId>net.bytebuddy</groupId>
        <artifactId>byte-buddy-agent</artifactId>
        <version>${byte-buddy.version}</version>
      </dependency>
      <dependency>
        <groupId>net.jqwik</groupId>
        <artifactId>jqwik</artifactId>
        <version>1.9.3</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-antrun-plugin</artifactId>
          <version>3.1.0</version>
          <executions>
            <!-- Sets newer-jdk.missing and newer-jdk.versions, in the modules that give it a phase. -->
            <execution>
              <id>find-newer-jdk</id>
              <phase>none</phase>
              <goals>
                <goal>run</goal>
              </goals>
              <configuration>
                <exportAntProperties>true</exportAntProperties>
                <target>
                  <loadfile property="found" srcFile="${fastfields.jdks}" quiet="true"/>
                  <loadfile property="configured" srcFile="${user.home}/.m2/toolchains.xml" quiet="true"/>
                  <condition property="newer-jdk.missing" value="false" else="true">
                    <matches string="${found} ${configured}" pattern="&lt;version&gt;(2[4-9]|[3-9][0-9])"/>
                  </condition>
                  <condition property="newer-jdk.versions" value="[17,)" else="[24,)">
                    <istrue value="${newer-jdk.missing}"/>
                  </condition>
                  <echo xmlns:if="ant:if" if:true="${newer-jdk.missing}"
                        message="No JDK 24 or later was found, so the unit tests of ${project.artifactId} are left out. Install one, or set JAVA25_HOME."/>
                </target>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <!-- Linking an invokedynamic concatenation inside a class file transformer is slow and can recurse. -->
              <arg>-XDstringConcat=inline</arg>
              <!-- Silences the one warning that no annotation can: that sun.misc.Unsafe is internal. -->
              <arg>-XDignore.symbol.file</arg>
              <arg>-Xlint:-options,-removal</arg>
            </compilerArgs>
            <!-- The newer API reads the JDK's classes before it sees ignore.symbol.file. -->
            <forceLegacyJavacApi>true</forceLegacyJavacApi>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifestEntries>
                <Implementation-Version>${project.version}</Implementation-Version>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-site-plugin</artifactId>
          <version>3.21.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-toolchains-plugin</artifactId>
          <version>3.3.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/**/*.java</include>
              </includes>
              <googleJavaFormat>
                <version>1.28.0</version>
              </googleJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Adds the tests that are tagged "long". -->
    <profile>
      <id>long</id>
      <properties>
        <excludedGroups/>
      </properties>
    </profile>
    <!-- Source and Javadoc jars, and a Maven repository of everything in target/release. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <configuration>
              <skipSource>${maven.deploy.skip}</skipSource>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.11.2</version>
            <configuration>
              <skip>${maven.deploy.skip}</skip>
              <doclint>all,-missing</doclint>
              <quiet>true</quiet>
              <additionalOptions>-XDignore.symbol.file</additionalOptions>
              <detectOfflineLinks>false</detectOfflineLinks>
              <!-- The agent uses packages that the runtime's module does not export. -->
              <legacyMode>${javadoc.onClassPath}</legacyMode>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-deploy-plugin</artifactId>
            <executions>
              <!-- Before the integration tests, since some of them build from it. -->
              <execution>
                <id>write-release</id>
                <phase>pre-integration-test</phase>
                <goals>
                  <goal>deploy</goal>
                </goals>
                <configuration>
                  <altDeploymentRepository>release::file:${fastfields.release}/repository</altDeploymentRepository>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Records what the tests run. it/ adds the JVMs that it forks, and writes the report. -->
    <profile>
      <id>coverage</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.jacoco</groupId>
            <artifactId>jacoco-maven-plugin</artifactId>
            <version>${jacoco.version}</version>
            <executions>
              <execution>
                <id>record</id>
                <goals>
                  <goal>prepare-agent</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>io.github.fastfields.*</include>
                  </includes>
                  <!-- Fixtures must reach the transformer as the compiler wrote them. -->
                  <exclClassLoaders>*BytesLoader</exclClassLoaders>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The formatter check, Error Prone on all code, and NullAway on the source. -->
    <profile>
      <id>checks</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <failOnWarning>true</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.12.10</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} ${nullaway.options}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
