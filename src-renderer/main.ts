import 'leaflet/dist/leaflet.css';
import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';
import { mount } from 'svelte';
import App from './App.svelte';
import { access } from './client/access.svelte.ts';

access.takeFromAddress();
mount(App, { target: document.body });
