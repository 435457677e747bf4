plugins {
  application
  id("io.github.fastfields")
  id("com.gradleup.shadow") version "8.3.9"
}

dependencies {
  implementation(project(":core"))
  testImplementation("junit:junit:4.13.2")
}

val deny = "--sun-misc-unsafe-memory-access=deny"
val newerJdk = javaToolchains.launcherFor {
  languageVersion = JavaLanguageVersion.of(property("newerJdk").toString())
}

application {
  mainClass = "example.Main"
  applicationDefaultJvmArgs = listOf(deny)
}

tasks.named<JavaExec>("run") { javaLauncher = newerJdk }

// Gradle 9's default, without which a jar that is packed again misses the build cache.
tasks.jar { isPreserveFileTimestamps = false; isReproducibleFileOrder = true }

tasks.test {
  javaLauncher = newerJdk
  jvmArgs(deny)
  forkEvery = 1
}

fastfields {
  excludes = listOf("*\$Generated")
  nativeAccess = true
}
