// Only workers have it, and TypeScript's declarations for workers and for pages cannot be mixed.

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
