export default 'image.svg';
