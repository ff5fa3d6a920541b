// One version of a table's cells, fetched a chunk of rows at a time.

import { get } from "../api.js";

export const CHUNK = 50;

export const chunkOf = (row) => Math.floor(row / CHUNK);

export const covers = (cell, [row, column]) =>
  cell.row_start <= row && row < cell.row_end && cell.col_start <= column && column < cell.col_end;

export const meets = (cell, range) =>
  cell.row_start < range.row_end &&
  range.row_start < cell.row_end &&
  cell.col_start < range.col_end &&
  range.col_start < cell.col_end;

export class Rows {
  #path;
  #loading = new Map();
  #loaded = new Map();

  constructor(tablePath) {
    this.#path = tablePath;
  }

  load(chunk) {
    if (!this.#loading.has(chunk)) {
      const cells = get(`${this.#path}/cells?start=${chunk * CHUNK}&rows=${CHUNK}`);
      const kept = cells.then((found) => this.#loaded.set(chunk, found));
      kept.catch(() => this.#loading.delete(chunk));
      this.#loading.set(chunk, kept);
    }
    return this.#loading.get(chunk);
  }

  /** Undefined until the chunk has loaded. */
  cellsOf(chunk) {
    return this.#loaded.get(chunk);
  }

  at(place) {
    return this.cellsOf(chunkOf(place[0]))?.find((cell) => covers(cell, place));
  }
}
