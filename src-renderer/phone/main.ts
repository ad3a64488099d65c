import 'leaflet/dist/leaflet.css';
import '../styles/theme.css';
import '../styles/base.css';
import '../styles/controls.css';
import './touch.css';
import { mount } from 'svelte';
import PhoneApp from './PhoneApp.svelte';

mount(PhoneApp, { target: document.body });
