<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.fastfields</groupId>
    <artifactId>fastfields-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>fastfields-runtime</artifactId>
  <description>What rewritten code calls. It needs the JDK alone, and has a relocated copy of ASM inside.</description>

  <properties>
    <javadoc.onClassPath>false</javadoc.onClassPath>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <executions>
          <execution>
            <id>list-jdks</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>generate-jdk-toolchains-xml</goal>
            </goals>
            <configuration>
              <file>${fastfields.jdks}</file>
            </configuration>
          </execution>
          <!-- The JDK that runs Maven has compiled the rest. The newer one takes the FFM part and the tests. -->
          <execution>
            <id>select-ffm-jdk</id>
            <phase>compile</phase>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
            <configuration>
              <version>${newer-jdk.versions}</version>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>create-target</id>
            <phase>initialize</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <mkdir dir="${project.build.directory}"/>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>find-newer-jdk</id>
            <phase>process-resources</phase>
          </execution>
          <!-- An older javac compiles the FFM part against declarations of the members that it uses. -->
          <execution>
            <id>compile-ffm-without-newer-jdk</id>
            <phase>process-classes</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:if="ant:if">
                <property name="versioned" value="${project.build.outputDirectory}/META-INF/versions/22"/>
                <mkdir dir="${versioned}"/>
                <javac if:true="${newer-jdk.missing}" srcdir="${project.basedir}/src/main/java22" destdir="${versioned}"
                       classpathref="maven.compile.classpath" sourcepath="" encoding="UTF-8" debug="true" includeantruntime="false">
                  <compilerarg value="--patch-module=java.base=${project.basedir}/src/ffm-declarations"/>
                  <compilerarg line="--add-exports=java.base/java.lang.foreign=ALL-UNNAMED -implicit:none -proc:none -XDstringConcat=inline"/>
                </javac>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
              <!-- With a release, the newer javac warns about Unsafe whatever it is told. -->
              <release combine.self="override"/>
              <testSource>17</testSource>
              <testTarget>17</testTarget>
            </configuration>
          </execution>
          <execution>
            <id>compile-ffm</id>
            <phase>process-classes</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <skipMain>${newer-jdk.missing}</skipMain>
              <release>22</release>
              <multiReleaseOutput>true</multiReleaseOutput>
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java22</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests touch memory, so they keep C2. -->
          <argLine>@{argLine} -XX:TieredStopAtLevel=4 ${newer-jdk.flags}</argLine>
          <skipExec>${newer-jdk.missing}</skipExec>
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- Early, since the tests of later modules copy the jar, also in a build that stops at `test`. -->
          <execution>
            <id>default-jar</id>
            <phase>process-test-classes</phase>
          </execution>
        </executions>
        <configuration>
          <!-- Otherwise a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Multi-Release>true</Multi-Release>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-test-classes</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>org.ow2.asm:asm</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>io.github.fastfields.runtime.asm</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>org/objectweb/asm/signature/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.ow2.asm:asm</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <!-- Shading drops every module descriptor, ours too. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>module-info.class</resource>
                  <file>${project.build.outputDirectory}/module-info.class</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>io/github/fastfields/runtime/asm/LICENSE.txt</resource>
                  <file>${project.basedir}/../agent/src/main/resources/META-INF/licenses/asm.txt</file>
                </transformer>
              </transformers>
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
            <configuration>
              <!-- A toolchain's javac is a process of its own, which .mvn/jvm.config does not reach. -->
              <fork>true</fork>
              <compilerArgs combine.children="append">
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>compile-ffm</id>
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
  </profiles>
</project>
