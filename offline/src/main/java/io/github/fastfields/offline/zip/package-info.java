/**
 * Reads folders and zip archives as named entries, within limits, and writes archives with changes.
 *
 * <p>Depends on no other package of this module.
 */
package io.github.fastfields.offline.zip;
