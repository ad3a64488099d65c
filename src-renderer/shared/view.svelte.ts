import { SvelteSet } from 'svelte/reactivity';
import type { Candidate, Photo, Place, Point, Route, Task } from '../../src-main/api/records.ts';
import { live } from '../client/live.svelte.ts';
import { setup } from '../setup/setup.svelte.ts';

/** What clicks on the map are for. One tool is in use at a time. */
export type MapTool =
  | { kind: 'place' | 'zone' | 'door' | 'rename-floor' }
  | { kind: 'move'; place: Place }
  | { kind: 'answer'; requestId: string }
  | { kind: 'pose'; robotId: string };

/** Closing one that has a `back` opens that in its place. */
export type OpenDialog =
  | 'settings'
  | 'insight'
  | 'phone'
  | 'shortcuts'
  | { replayOf: string; atDecision?: number; back?: OpenDialog }
  | { pointFor: string; first: number }
  | { task: Task; decision: number; back?: OpenDialog };

export type BulkChange = 'retire' | 'merge' | 'describe' | 'shift';
export type Curating = { kind: BulkChange; places: readonly Place[] } | { kind: 'duplicates' };

export const MEMORY_TABS = ['Places', 'Review', 'Dialogue', 'Journal'] as const;
export const SETTINGS_TABS = ['Navigator', 'Unanswered questions', 'Storage'] as const;

export const backOf = (dialog: OpenDialog | null): OpenDialog | undefined =>
  typeof dialog === 'object' && dialog && 'back' in dialog ? dialog.back : undefined;

/** A narrow window may have the map out of sight. */
const scrollToMap = () => document.getElementById('map')?.scrollIntoView({ block: 'nearest' });

/** What the operator is looking at: how one pane sends them to another. */
class View {
  #robotId = $state<string | null>(null);
  /** By id, which outlasts a new name, and by name for a floor that has yet to be heard of. */
  #floor = $state.raw<{ id?: string; name: string | null }>({ name: null });

  robot = $derived(live.robot(this.#robotId) ?? live.robots[0]);
  floor = $derived(
    live.floors.find(({ id }) => id === this.#floor.id) ??
      live.floors.find(({ name }) => name === this.#floor.name) ??
      live.floors.find(({ name }) => name === this.robot?.floor) ??
      live.floors[0],
  );

  memoryTab = $state<(typeof MEMORY_TABS)[number]>('Places');
  settingsTab = $state<(typeof SETTINGS_TABS)[number]>('Navigator');
  placeId = $state<string | null>(null);
  /** The place that the review has open. */
  reviewedId = $state<string | null>(null);
  /** The open place's routes, with the one that is picked out. */
  routes = $state.raw<{ all: Route[]; pickedId: string | null }>({ all: [], pickedId: null });
  /** What the map was last asked to bring into view. */
  spotlight = $state.raw<readonly Point[] | null>(null);
  tool = $state.raw<MapTool | null>(null);
  enlarged = $state.raw<{ title: string; photos: Photo[]; first: number } | null>(null);
  /** The open dialog. An enlarged photo may lie over it. */
  dialog = $state.raw<OpenDialog | null>(null);
  /** The dialog that changes places. */
  curating = $state.raw<Curating | null>(null);
  /** The dialogs that the panes themselves have open. */
  readonly paneDialogs = new SvelteSet<{ close: () => void }>();
  covered = $derived(
    this.paneDialogs.size > 0 ||
      this.enlarged !== null ||
      this.dialog !== null ||
      this.curating !== null ||
      setup.subject !== null,
  );
  /** The place that the map picks out. */
  chosenPlaceId = $derived(this.memoryTab === 'Review' ? this.reviewedId : this.placeId);
  /** The question about the way whose card last had the pointer or the focus. */
  attendedId = $state<string | null>(null);
  /** The candidate whose button, on a question's card, has the pointer or the focus. */
  candidate = $state.raw<Candidate | null>(null);

  chooseRobot(id: string): void {
    this.#robotId = id;
    if (this.tool?.kind === 'pose') this.tool = null;
    this.chooseFloor(null);
  }

  /** With null, the map follows the chosen robot. */
  chooseFloor(name: string | null): void {
    const before = this.floor;
    this.#floor = live.floors.find((floor) => floor.name === name) ?? { name };
    if (this.floor === before) return;
    // Points mean nothing on another floor.
    this.tool = null;
    this.spotlight = null;
  }

  markOnMap(floor: string, points: readonly Point[]): void {
    this.chooseFloor(floor);
    this.spotlight = points;
  }

  showOnMap(floor: string, points: readonly Point[]): void {
    this.markOnMap(floor, points);
    scrollToMap();
  }

  /** The map stays on this floor, wherever the chosen robot goes meanwhile. */
  useTool(tool: MapTool, floor = this.floor?.name ?? null): void {
    this.chooseFloor(floor);
    this.tool = tool;
    scrollToMap();
  }

  /** Has the operator show on the map where a robot stands. */
  setPoseOf(robotId: string): void {
    const robot = live.robot(robotId);
    // A localiser knows only its own map, while odometry can be pinned to any floor.
    const floor = robot?.poseSetBy === 'initialpose' ? robot.floor : this.floor?.name;
    this.#robotId = robotId;
    this.useTool({ kind: 'pose', robotId }, floor);
  }

  openPlace(id: string): void {
    this.memoryTab = 'Places';
    this.placeId = id;
  }

  review(placeId: string): void {
    this.memoryTab = 'Review';
    this.reviewedId = placeId;
  }

  uncover(): void {
    this.enlarged = this.dialog = this.curating = setup.subject = null;
    for (const { close } of this.paneDialogs) close();
  }

  /** In place of whatever dialog is open. */
  open(dialog: OpenDialog): void {
    this.uncover();
    this.dialog = dialog;
  }

  closeDialog(): void {
    this.dialog = backOf(this.dialog) ?? null;
  }

  openSettings(tab: (typeof SETTINGS_TABS)[number]): void {
    this.settingsTab = tab;
    this.open('settings');
  }
}

export const view = new View();
