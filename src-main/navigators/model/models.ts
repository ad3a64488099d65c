import { Refusal } from '../../api/errors.ts';
import type { ValidInput } from '../../api/methods.ts';
import type { Model, ModelAccess, ModelCheck, SettingsView } from '../../api/models.ts';
import type { Navigator } from '../../harness/navigator.ts';
import type { Memory } from '../../memory/memory.ts';

// INTERFACE ONLY: to be written.
export class Models {
  constructor(_memory: Memory, _closing: AbortSignal, _fromCommandLine?: Model) {}
  navigator(): Navigator | null {
    return null;
  }
  picturesGoTo(): string | null {
    return null;
  }
  settings(): SettingsView {
    throw new Refusal('unavailable', 'Not written yet.');
  }
  save(_settings: ValidInput<'settings.save'>): SettingsView {
    throw new Refusal('unavailable', 'Not written yet.');
  }
  describe(_model: Model): Promise<ModelAccess> {
    throw new Refusal('unavailable', 'Not written yet.');
  }
  test(_model: Model): Promise<ModelCheck[]> {
    throw new Refusal('unavailable', 'Not written yet.');
  }
}
